import type { Entity, ValueOf, Vec3, World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { flashBundle, ripple, scatter, smoke, sparks } from "../../common/effects.ts";
import { Breed, Health } from "../creeps.ts";
import { CreepHit, TowerBought } from "../events.ts";
import { levelOf } from "../level.ts";
import type { Burst } from "../towers.ts";
import { creepLook } from "./creeps.ts";
import { Field } from "./land.ts";
import { FIRE, GOLD, ICE } from "./models.ts";

const RING_HEIGHT = 0.12;

function above(world: World, entity: Entity, height: number): Vec3 {
  const { x, z } = world.get(entity, Transform);
  return [x, height * world.resource(Field).scale, z];
}

export function showHits(world: World): void {
  for (const { creep } of world.events(CreepHit)) {
    if (!world.isAlive(creep)) continue;
    const { shape, size } = creepLook(levelOf(world), world.get(creep, Breed).kind);
    const flash = flashBundle(shape, size * world.resource(Field).scale);
    world.spawn(flash, { parent: creep, transient: true });
  }
}

export function showPurchases(world: World): void {
  const { scale } = world.resource(Field);
  const size = 0.25 * scale;
  const speed = 3.5 * scale;
  for (const { spot } of world.events(TowerBought)) {
    ripple(world, above(world, spot, RING_HEIGHT), 1.8 * scale, GOLD);
    sparks(world, above(world, spot, 1.2), { color: GOLD, count: 10, size, speed });
  }
}

/** No event says where a creep died or escaped, so this observes its removal. */
export function showCreepEnd(world: World, creep: Entity, { kind }: Breed): void {
  const { scale } = world.resource(Field);
  const { size, color } = creepLook(levelOf(world), kind);
  if (world.get(creep, Health).health > 0) {
    return ripple(world, above(world, creep, RING_HEIGHT), 3 * scale, 0xff3030);
  }
  const at = above(world, creep, size / 2);
  const speed = 3 * scale;
  scatter(world, at, { color, count: 8, size: 0.3 * size * scale, speed });
  sparks(world, at, { color: GOLD, count: 3, size: 0.2 * scale, speed });
}

export function showBurst(world: World, entity: Entity, burst: ValueOf<typeof Burst>): void {
  const { radius, frosty } = burst;
  const at = above(world, entity, 0.4);
  ripple(world, above(world, entity, RING_HEIGHT), radius, frosty ? ICE : FIRE);
  if (frosty) return;
  sparks(world, at, { color: FIRE, count: 9, size: radius / 6, speed: 2 * radius });
  smoke(world, at, { color: 0xffd98a, count: 4, size: radius / 2, speed: radius / 2 });
}
