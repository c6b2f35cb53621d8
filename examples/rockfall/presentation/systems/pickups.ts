import type { Entity, World } from "@basalt/core";
import type { Attach } from "@basalt/render";
import { Renderable, Transform } from "@basalt/scene";
import { Pickup } from "../../shared/components.ts";
import { PICKUP_RADIUS } from "../../shared/sizes.ts";
import { Trinket } from "../data/components.ts";
import { PICKUP_COLORS } from "../data/config.ts";

const GROW_SECONDS = 0.25;
const BLINK_SECONDS = 1.5;

export function dressPickup(world: World, pickup: Entity, { kind }: Pickup, attach: Attach): void {
  attach([Transform, Renderable.from({ mesh: kind, material: "shiny" }), Trinket]);
  attach([
    Transform.from({ y: 0.03 - world.get(pickup, Transform).y, scale: 1.2 * PICKUP_RADIUS }),
    Renderable.from({ mesh: "ring", material: "glow", color: PICKUP_COLORS[kind] }),
  ]);
}

/** A pickup grows in, bobs and spins, and blinks before it goes. */
export function posePickups(world: World): void {
  world.query(Transform, Renderable).having(Trinket).each((entity, at, look) => {
    const { elapsed, remaining } = world.get(world.parentOf(entity)!, Pickup).life;
    at.y = 0.1 + 0.12 * Math.sin(4 * elapsed);
    at.setEuler({ yaw: 2.5 * elapsed });
    at.scaleX = at.scaleY = at.scaleZ = Math.min(1, 0.2 + elapsed / GROW_SECONDS);
    look.visible = remaining > BLINK_SECONDS || remaining % 0.25 > 0.08;
  });
}
