import { type Entity, GameTimer, tag, type Vec3, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import type { RockSize } from "./sizes.ts";

/** A box of scenery to draw, of that whole size, about its `Transform`. */
export class Scenery {
  constructor(readonly kind: "slope" | "strip" | "wall", readonly size: Readonly<Vec3>) {}
}

export const Player = tag("Player");

/** On the player. Rocks cost no life while the timer has time remaining. */
export class Invulnerability {
  readonly timer = new GameTimer(0);
}

/** On the player. It fires faster while `rapid` has time remaining. */
export class Gun {
  readonly cooldown = new GameTimer(0);
  readonly rapid = new GameTimer(0);
}

export const Shot = tag("Shot");

/** `shape` is an index into `ROCK_SHAPES`. The `Transform`'s scale is the size's radius. */
export class Rock {
  constructor(readonly size: RockSize, readonly shape: number) {}
}

export type PickupKind = "gem" | "heart" | "rapid";

export class Pickup {
  /** It vanishes when `life` finishes. */
  constructor(readonly kind: PickupKind, readonly life: GameTimer) {}
}

export function positionOf(world: World, entity: Entity): Vec3 {
  const { x, y, z } = world.get(entity, Transform);
  return [x, y, z];
}
