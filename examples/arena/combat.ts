import {
  despawnAfter,
  type Entity,
  type GameBuilder,
  Schedules,
  turnToward,
  type World,
} from "@basalt/core";
import { Character, spawnRagdoll } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Dodged, Fell, Hit, Swung } from "./events.ts";
import {
  bearing,
  Fighter,
  Foe,
  type GroundVector,
  Hero,
  Layers,
  Limb,
  RADIUS,
  yawOf,
} from "./fighter.ts";
import { Sets } from "./shared.ts";
import { SKELETON } from "./skeleton.ts";

/** In metres a second, at the start of the stance. Each slows to zero by its end. */
const ROLL_SPEED = 15;
const KNOCKBACK_SPEED = 5;
const LUNGE_SPEED = 6;
/** The share of a windup in which a fighter can still turn. After it, the strike can be sidestepped. */
const TURNING_SHARE = 0.6;
/** How long a hit and a kill freeze the game, in wall seconds. */
const HIT_STOP = 0.05;
const KILL_STOP = 0.12;
const CORPSE_SECONDS = 6;
/** The speed that a killing blow gives a person's head, in metres a second. */
const KILL_SPEED = 9;

/** What all fighters have in common: stances, movement, hits and ragdolls. */
export function installCombat(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, advanceStances, { inSet: Sets.timing })
    .addSystem(Schedules.fixedUpdate, moveFighters, { inSet: Sets.moving })
    .addSystem(Schedules.postPhysics, landStrikes, { inSet: Sets.striking });
}

const NEXT = {
  windup: "strike",
  strike: "recover",
  recover: "ready",
  roll: "ready",
  stagger: "ready",
} as const;

function advanceStances(world: World): void {
  world.query(Fighter).each((entity, fighter) => {
    const { stance } = fighter;
    const { current } = stance;
    stance.tick(world.dt);
    if (current === "ready" || fighter.ticks < fighter.stats.ticks[current]) return;
    stance.go(NEXT[current]);
    if (current !== "windup") return;
    fighter.met = [];
    world.emit(new Swung(entity));
  });
}

function moveFighters(world: World): void {
  world.query(Fighter, Character, Transform).each((_entity, fighter, character, at) => {
    const { stance: { current }, stats, move, dash } = fighter;
    const done = current === "ready" ? 0 : fighter.ticks / stats.ticks[current];
    if (current === "roll") at.setEuler({ yaw: yawOf(dash) });
    else if (current === "ready" || current === "windup" && done < TURNING_SHARE) {
      at.setEuler({ yaw: turnToward(at.yaw, fighter.facing, stats.turnSpeed * world.dt) });
    }

    const go = (x: number, z: number, speed: number): void => character.walk(x * speed, z * speed);
    if (current === "ready") go(move.x, move.z, stats.speed);
    else if (current === "strike") go(at.forwardX, at.forwardZ, LUNGE_SPEED * (1 - done));
    else if (current === "roll") go(dash.x, dash.z, ROLL_SPEED * (1 - done));
    else if (current === "stagger") go(dash.x, dash.z, KNOCKBACK_SPEED * (1 - done));
    else character.walk(0, 0);
  });
}

function landStrikes(world: World): void {
  world.query(Fighter).each((entity, attacker) => {
    if (attacker.stance.current !== "strike" || !world.isAlive(entity)) return;
    const { forwardX, forwardZ } = world.get(entity, Transform);
    world.query(Fighter).having(attacker.kind === "hero" ? Foe : Hero).each((other, victim) => {
      if (attacker.met.includes(other) || !world.isAlive(other)) return;
      const direction = bearing(world, entity, other);
      const isInReach = direction.distance <= attacker.stats.reach + RADIUS * victim.stats.scale;
      if (
        !isInReach || Math.max(-1, direction.x * forwardX + direction.z * forwardZ) < attacker.arc
      ) return;
      // A dodged strike cannot hit later, even if it lasts longer than the dodge.
      attacker.met.push(other);
      hurt(world, other, attacker.damage, direction);
    });
  });
}

function hurt(world: World, entity: Entity, damage: number, direction: GroundVector): void {
  const victim = world.get(entity, Fighter);
  const { x, z } = world.get(entity, Transform);
  if (victim.isInvulnerable) return world.emit(new Dodged({ x, z }));
  victim.health = Math.max(0, victim.health - damage);
  world.emit(new Hit(victim.kind, { x, z }, damage));
  world.clock.freezeFor(victim.health === 0 ? KILL_STOP : HIT_STOP);
  if (victim.health === 0) return fall(world, entity, victim, direction);
  if (victim.stats.ticks.stagger === 0) return;
  victim.stance.go("stagger");
  victim.stance.restart();
  victim.dash = { x: direction.x, z: direction.z };
}

function fall(
  world: World,
  entity: Entity,
  { kind, stats: { scale } }: Fighter,
  { x, z }: GroundVector,
): void {
  const speed = KILL_SPEED / Math.sqrt(scale);
  const [torso] = spawnRagdoll(world, SKELETON, {
    pose: world.copy(entity, Transform),
    scale,
    mass: 70 * scale * scale * scale,
    velocity: [0, 2.5 / scale, 0],
    blow: [speed * x, 0, speed * z],
    layers: Layers.corpses,
    collidesWith: Layers.scenery,
    partsFor: ({ name }) => [new Limb(kind, name)],
  });
  if (kind !== "hero") world.add(torso, despawnAfter(CORPSE_SECONDS));
  world.despawn(entity);
  world.emit(new Fell(kind));
}
