import type { Entity, World } from "@basalt/core";
import type { Attach } from "@basalt/render";
import { burst, particleEffect, ParticleEmitter } from "@basalt/render/effects";
import { FollowCamera, Transform } from "@basalt/scene";
import { Chips, Ripple, Smoke, Sparks } from "../../common/particles.ts";
import { Dodged, Hit, Rolled, Swung } from "../events.ts";
import { Fighter, KINDS } from "../fighter.ts";
import { DANGER } from "./fighters.ts";

const DUST = 0xf6e3bd;
const SAND = 0xc4935c;

/** The arc of the hero's sword. A burst's `size` is its reach. */
export const Slash = particleEffect({
  mesh: "slash",
  lit: false,
  life: 0.16,
  speed: 0,
  size: [1, 1.3],
  opacity: [0.9, 0.6, 0],
});
const Whirlwind = particleEffect({ ...Slash.options, mesh: "ring" });

/** A short glow where a strike lands. */
const Impact = particleEffect({
  life: 0.15,
  speed: 0,
  size: [1.2, 2.2],
  opacity: [1, 0],
  blending: "additive",
});

export const Flame = particleEffect({
  shape: { disc: 0.28 },
  direction: [0, 1, 0],
  life: [0.45, 0.75],
  speed: [1, 1.8],
  color: [0xffe070, 0xff8a1e, 0xe03a10],
  size: [0.7, 0.6, 0.1],
  opacity: [0.9, 0.9, 0.4],
});
const Embers = particleEffect({
  ...Flame.options,
  life: [0.3, 1.1],
  color: [0xffc850, 0xff5a10],
  size: [0.5, 0.14, 0.08],
  blending: "additive",
});

export function showCombatEvents(world: World): void {
  for (const { fighter } of world.events(Swung)) {
    if (world.isAlive(fighter)) showSwing(world, fighter);
  }
  for (const { victim, at: { x, z } } of world.events(Hit)) {
    const isHero = victim === "hero";
    const at = [x, 1.1 * KINDS[victim].scale, z] as const;
    const color = isHero ? DANGER : 0xfff2a8;
    burst(world, Sparks, { at, color, count: 22, speed: 1.3 });
    burst(world, Impact, { at, color });
    world.resource(FollowCamera).shake = isHero ? 0.22 : 0.07;
  }
  for (const { at: { x, z } } of world.events(Rolled)) {
    burst(world, Smoke, { at: [x, 0.3, z], color: DUST, count: 6, size: 0.8 });
  }
  for (const { at: { x, z } } of world.events(Dodged)) {
    burst(world, Ripple, { at: [x, 0.1, z], color: 0x9fe8ff, size: 1.4 });
  }
}

function showSwing(world: World, entity: Entity): void {
  const { kind, stats: { reach }, arc } = world.get(entity, Fighter);
  if (kind === "hero") {
    burst(world, arc < 0 ? Whirlwind : Slash, { at: entity, offset: [0, 1.05, 0], size: reach });
  } else if (kind === "giant") {
    const { x, z, forwardX, forwardZ } = world.get(entity, Transform);
    const at = [x + 0.75 * reach * forwardX, 0.15, z + 0.75 * reach * forwardZ] as const;
    burst(world, Ripple, { at, color: DUST, size: 2.2 });
    burst(world, Smoke, { at, offset: [0, 0.4, 0], color: DUST, count: 14, speed: 2.5 });
    burst(world, Chips, { at, color: SAND, count: 16, speed: 1.3 });
    world.resource(FollowCamera).shake = 0.18;
  }
}

export function dressBrazier(_world: World, _entity: Entity, _mark: true, attach: Attach): void {
  attach([Transform({ y: 0.15 }), new ParticleEmitter(Flame, { rate: 36 })]);
  attach([Transform({ y: 0.2 }), new ParticleEmitter(Embers, { rate: 14 })]);
}
