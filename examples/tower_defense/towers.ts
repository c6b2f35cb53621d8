import {
  type Bundle,
  columns,
  despawnAfter,
  despawnOnExit,
  type Entity,
  type GameBuilder,
  GameTimer,
  Name,
  prefab,
  Schedules,
  type World,
} from "@basalt/core";
import { installSpatialIndex, SpatialIndex, Transform, Velocity } from "@basalt/scene";
import { CreepChilled, CreepHit, TowerBought } from "./events.ts";
import { approach, CurrentLevel, findKind, levelOf, type Point, type Tier } from "./level.ts";
import { Sets, Status, Target } from "./shared.ts";

/** How far above the ground shots start. */
export const MUZZLE_HEIGHT = 1;

/** Faster than a level may make a creep, so that every bolt arrives. */
const BOLT_SPEED = 16;

/** A shell is aimed at where its target stands, so a fast creep can outrun the blast. */
const SHELL_FLIGHT_SECONDS = 0.6;
const GRAVITY = 30;

const BURST_SECONDS = 0.3;

/** The weapon on a spot's entity. It starts loaded. */
export class Tower {
  readonly reload: GameTimer = new GameTimer(0);

  constructor(readonly tier: Tier) {}
}

const Homing = columns("Homing", { target: "entity", damage: "f64" });
const Payload = columns("Payload", { damage: "f64", radius: "f64" });
const Ring = columns("Ring", { radius: "f64", frosty: "bool" });

/** Follows one creep, and never misses. */
export const Bolt = prefab("Bolt", Transform, Homing, despawnOnExit(Status.playing));

/** Flies in an arc to the ground, and hits every creep near where it lands. */
export const Shell = prefab("Shell", Transform, Velocity, Payload, despawnOnExit(Status.playing));

/** Marks for a moment the ground that a shell or a frost pulse covered. */
export const Burst = prefab("Burst", Transform, Ring);

/** Towers are built where they were bought, and attack any `Target`. Shells need `installMovement`. */
export function installTowers(game: GameBuilder): void {
  installSpatialIndex()(game);
  game.register({ Tower })
    .addSystem(Schedules.fixedUpdate, raiseTowers, {
      inSet: Sets.arrivals,
      reads: [CurrentLevel, TowerBought],
      writes: [Tower],
    })
    .addSystem(Schedules.fixedUpdate, fireTowers, {
      inSet: Sets.attacks,
      reads: [Target],
      writes: [Tower, Transform, Bolt, Shell, Burst, CreepChilled],
    })
    .addSystem(Schedules.fixedUpdate, flyBolts, {
      inSet: Sets.attacks,
      after: fireTowers,
      reads: [Transform],
      writes: [Bolt, CreepHit],
    })
    .addSystem(Schedules.fixedUpdate, dropShells, {
      inSet: Sets.attacks,
      after: flyBolts,
      reads: [Target, Transform],
      writes: [Shell, Burst, CreepHit],
    });
}

/** Adding a component replaces the old one, so an upgrade is just another build. */
function raiseTowers(world: World): void {
  for (const { spot, tower, tier } of world.events(TowerBought)) {
    const kind = findKind(levelOf(world).towers, tower)!;
    world.add(spot, [new Tower(kind.tiers[tier]), new Name(kind.name)]);
  }
}

function fireTowers(world: World): void {
  world.resource(SpatialIndex).refresh(); // Creeps have arrived and marched since the step began.
  world.query(Tower, Transform).each((_entity, { tier, reload }, at) => {
    reload.tick(world.dt);
    if (!reload.finished) return;
    const targets = targetsNear(world, at, tier.range);
    if (targets.length === 0) return;

    const leader = leaderOf(world, targets);
    const aim = world.get(leader, Transform);
    at.lookAt(aim.x, at.y, aim.z);
    reload.reset(tier.reload);

    const { attack } = tier;
    switch (attack.type) {
      case "bolt":
        // The target owns the bolt, so the bolt despawns with it and never chases a dead creep.
        world.spawn(boltBundle(at, leader, attack.damage), { ownedBy: leader });
        break;
      case "shell":
        world.spawn(shellBundle(at, aim, attack.damage, attack.radius));
        break;
      case "frost":
        for (const target of targets) {
          world.emit(new CreepChilled(target, attack.speedFactor, attack.seconds));
        }
        world.spawn(burstBundle(at, tier.range, "frost"));
        break;
    }
  });
}

/** The creeps within `radius` of a point on the ground. */
function targetsNear(world: World, { x, z }: Point, radius: number): Entity[] {
  return world.resource(SpatialIndex).within([x, 0, z], radius, { having: [Target] });
}

/** Of one or more creeps, the one nearest to escaping. */
function leaderOf(world: World, targets: readonly Entity[]): Entity {
  const travelled = (target: Entity): number => world.get(target, Target).travelled;
  return targets.reduce((leader, next) => travelled(next) > travelled(leader) ? next : leader);
}

function boltBundle({ x, z }: Point, target: Entity, damage: number): Bundle {
  return [Bolt({ x, y: MUZZLE_HEIGHT, z, target, damage })];
}

function shellBundle({ x, z }: Point, to: Point, damage: number, radius: number): Bundle {
  const seconds = SHELL_FLIGHT_SECONDS;
  const vx = (to.x - x) / seconds, vz = (to.z - z) / seconds;
  const vy = GRAVITY * seconds / 2 - MUZZLE_HEIGHT / seconds;
  return [Shell({ x, y: MUZZLE_HEIGHT, z, vx, vy, vz, damage, radius })];
}

function burstBundle({ x, z }: Point, radius: number, of: "fire" | "frost"): Bundle {
  return [Burst({ x, z, radius, frosty: of === "frost" }), despawnAfter(BURST_SECONDS)];
}

function flyBolts(world: World): void {
  world.query(Bolt).each((entity, bolt) => {
    const aim = world.get(bolt.target, Transform);
    bolt.lookAt(aim.x, bolt.y, aim.z);
    if (approach(bolt, aim, BOLT_SPEED * world.dt) === undefined) return;
    world.emit(new CreepHit(bolt.target, bolt.damage));
    world.despawn(entity);
  });
}

/** The engine moves shells by their `Velocity`. This pulls them down, and bursts those that land. */
function dropShells(world: World): void {
  world.query(Shell).each((entity, shell) => {
    shell.vy -= GRAVITY * world.dt;
    if (shell.y > 0) return;
    for (const target of targetsNear(world, shell, shell.radius)) {
      world.emit(new CreepHit(target, shell.damage));
    }
    world.spawn(burstBundle(shell, shell.radius, "fire"));
    world.despawn(entity);
  });
}
