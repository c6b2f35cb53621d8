import { despawnAfter, type Entity, type World } from "@basalt/core";
import { spawnRagdoll } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Dodged, Fell, Hit } from "../../shared/events.ts";
import { bearing, Fighter, type Flat, Foe, Hero, Layers, Limb } from "../../shared/fighter.ts";
import { RADIUS } from "../../shared/kinds.ts";
import { SKELETON } from "../../shared/skeleton.ts";
import { BLOW_SPEED, CORPSE_SECONDS, HIT_STOP, KILL_STOP } from "../data/config.ts";

export function landStrikes(world: World): void {
  world.query(Fighter).each((entity, attacker) => {
    if (attacker.stance.current !== "strike" || !world.isAlive(entity)) return;
    const { forwardX, forwardZ } = world.get(entity, Transform);
    world.query(Fighter).having(attacker.kind === "hero" ? Foe : Hero).each((other, victim) => {
      if (attacker.met.includes(other) || !world.isAlive(other)) return;
      const way = bearing(world, entity, other);
      const isInReach = way.distance <= attacker.build.reach + RADIUS * victim.build.scale;
      if (!isInReach || Math.max(-1, way.x * forwardX + way.z * forwardZ) < attacker.arc) return;
      // A strike that was dodged once is spent, though it outlasts the dodge.
      attacker.met.push(other);
      hurt(world, other, attacker.damage, way);
    });
  });
}

function hurt(world: World, entity: Entity, damage: number, way: Flat): void {
  const victim = world.get(entity, Fighter);
  const { x, z } = world.get(entity, Transform);
  if (victim.isInvulnerable) return world.emit(new Dodged({ x, z }));
  victim.health = Math.max(0, victim.health - damage);
  world.emit(new Hit(victim.kind, { x, z }, damage));
  world.clock.freezeFor(victim.health === 0 ? KILL_STOP : HIT_STOP);
  if (victim.health === 0) return fall(world, entity, victim, way);
  if (victim.build.ticks.stagger === 0) return;
  victim.stance.go("stagger");
  victim.stance.restart();
  victim.dash = { x: way.x, z: way.z };
}

function fall(
  world: World,
  entity: Entity,
  { kind, build: { scale } }: Fighter,
  { x, z }: Flat,
): void {
  const speed = BLOW_SPEED / Math.sqrt(scale);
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
