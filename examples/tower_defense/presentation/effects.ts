import type { Entity, ValueOf, Vec3, World } from "@basalt/core";
import { burst, particleEffect } from "@basalt/render/effects";
import { Transform } from "@basalt/scene";
import { Chips, Ripple, Smoke, Sparks } from "../../common/particles.ts";
import { Breed, Health } from "../creeps.ts";
import { CreepHit, TowerBought } from "../events.ts";
import { levelOf } from "../level.ts";
import type { Burst } from "../towers.ts";
import { creepLook } from "./creeps.ts";
import { Field } from "./land.ts";
import { FIRE, GOLD, ICE } from "./models.ts";

const RING_HEIGHT = 0.12;

/** Tints the ground that a shell or a frost pulse covered. */
const Blast = particleEffect({ ...Ripple.options, mesh: "disc", size: 1, opacity: [0.35, 0] });
const Fireball = particleEffect({
  life: [0.3, 0.5],
  speed: [1, 3],
  drag: 4,
  gravity: -0.5,
  color: [0xffffe0, 0xffd23c, 0xf04a10, 0x40302a],
  size: [0.55, 0.85, 0.6],
  sizeVariation: 0.3,
});
const Snow = particleEffect({
  shape: { disc: 0.3 },
  direction: "outward",
  life: [0.5, 0.8],
  speed: [1, 3],
  drag: 3,
  gravity: -0.2,
  color: [0xffffff, ICE],
  size: 0.08,
});

function above(world: World, entity: Entity, height: number): Vec3 {
  const { x, z } = world.get(entity, Transform);
  return [x, height * world.resource(Field).scale, z];
}

export function showHits(world: World): void {
  const { scale } = world.resource(Field);
  for (const { creep } of world.events(CreepHit)) {
    if (!world.isAlive(creep)) continue;
    const { size } = creepLook(levelOf(world), world.get(creep, Breed).kind);
    burst(world, Sparks, {
      at: above(world, creep, 0.8 * size),
      count: 5,
      size: scale,
      speed: scale,
    });
  }
}

export function showPurchases(world: World): void {
  const { scale } = world.resource(Field);
  const scaled = { size: scale, speed: scale };
  for (const { spot } of world.events(TowerBought)) {
    const ground = above(world, spot, RING_HEIGHT);
    burst(world, Ripple, { at: ground, size: 1.8 * scale, color: GOLD });
    burst(world, Smoke, { at: above(world, spot, 0.5), count: 10, ...scaled });
    burst(world, Sparks, { at: above(world, spot, 1.2), count: 20, color: GOLD, ...scaled });
  }
}

/** No event says where a creep died or escaped, so this observes its removal. */
export function showCreepEnd(world: World, creep: Entity, { kind }: Breed): void {
  const { scale } = world.resource(Field);
  const { size, color } = creepLook(levelOf(world), kind);
  const at = above(world, creep, size / 2);
  if (world.get(creep, Health).health > 0) {
    return burst(world, Ripple, { at, size: 3 * scale, color: 0xff3030 });
  }
  burst(world, Chips, { at, count: 12, color, size: 1.2 * size * scale });
  burst(world, Sparks, { at, count: 6, color: GOLD, size: scale, speed: scale });
}

export function showBurst(world: World, entity: Entity, shape: ValueOf<typeof Burst>): void {
  const { radius, frosty } = shape;
  const ground = {
    at: above(world, entity, RING_HEIGHT),
    size: radius,
    color: frosty ? ICE : FIRE,
  };
  burst(world, Blast, ground);
  burst(world, Ripple, ground);
  const air = { at: above(world, entity, 1.2), size: radius, speed: radius };
  if (frosty) return burst(world, Snow, { ...air, count: 40 });
  burst(world, Fireball, { ...air, count: 14 });
  burst(world, Sparks, { at: air.at, count: 14, color: GOLD, speed: radius });
}
