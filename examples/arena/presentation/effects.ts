import { columns, type Entity, type World } from "@basalt/core";
import type { Attach } from "@basalt/render";
import { FollowCamera, Renderable, Transform } from "@basalt/scene";
import { Effect, ripple, smoke, sparks } from "../../common/effects.ts";
import { Dodged, Hit, Swung } from "../events.ts";
import { Fighter, KINDS } from "../fighter.ts";
import { DANGER } from "./fighters.ts";

const Flame = columns("Flame", { size: "f32" }, { transient: true });

const DUST = 0xf6e3bd;

export function showCombatEvents(world: World): void {
  for (const { fighter } of world.events(Swung)) {
    if (world.isAlive(fighter)) showSwing(world, fighter);
  }
  for (const { victim, at: { x, z } } of world.events(Hit)) {
    const isHero = victim === "hero";
    const color = isHero ? DANGER : 0xfff2a8;
    sparks(world, [x, 1.1 * KINDS[victim].scale, z], { color, count: 10, size: 0.16, speed: 5 });
    world.resource(FollowCamera).shake = isHero ? 0.22 : 0.07;
  }
  for (const { at: { x, z } } of world.events(Dodged)) ripple(world, [x, 0.1, z], 1.4, 0x9fe8ff);
}

function showSwing(world: World, entity: Entity): void {
  const { kind, stats: { reach }, arc } = world.get(entity, Fighter);
  const { x, z, yaw, forwardX, forwardZ } = world.get(entity, Transform);
  if (kind === "hero") {
    world.spawn([
      Transform.from({ x, y: 1.05, z, yaw, scale: reach }),
      Renderable.from({ mesh: arc < 0 ? "ring" : "slash", material: "haze" }),
      Effect({ seconds: 0.13, from: reach, to: reach + 0.5 }),
    ], { transient: true });
  } else if (kind === "giant") {
    const spot = [x + 0.75 * reach * forwardX, 0.15, z + 0.75 * reach * forwardZ] as const;
    ripple(world, spot, 2.2, DUST);
    smoke(world, spot, { color: DUST, count: 10, size: 0.6, speed: 2.5 });
    world.resource(FollowCamera).shake = 0.18;
  }
}

export function dressBrazier(_world: World, _entity: Entity, _mark: true, attach: Attach): void {
  const flames = [[0.62, 0xff7a1e, 0], [0.42, 0xffdc5a, 0.2], [0.4, 0xffb23a, -0.2]];
  for (const [size, color, z] of flames) {
    const cone = Renderable.from({ mesh: "cone", material: "unlit", color });
    attach([Transform({ z }), cone, Flame({ size })]);
  }
}

export function poseFlames(world: World): void {
  world.query(Flame, Transform).each((entity, { size }, at) => {
    const beat = 11 * world.clock.elapsed + world.parentOf(entity)! % 5 + 9 * size;
    at.scaleX = at.scaleZ = size;
    at.scaleY = size * (1.35 + 0.2 * Math.sin(beat) + 0.1 * Math.sin(2.3 * beat));
    at.y = at.scaleY / 2;
  });
}
