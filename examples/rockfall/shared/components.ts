import { type Tag, tag } from "@basalt/core";

export const Player: Tag = tag("Player");

/** How far above the player's feet shots start. */
export const MUZZLE_HEIGHT = 1.4;

export class Gun {
  /** The steps until it can fire again. */
  cooldown = 0;

  constructor(public ammo: number) {}
}

export type RockSize = "boulder" | "stone" | "pebble";

export const ROCK_RADII: Readonly<Record<RockSize, number>> = {
  boulder: 1.1,
  stone: 0.7,
  pebble: 0.4,
};

export class Rock {
  /** The shots that it has taken. */
  cracks = 0;
  /** Its speed before the physics step, since an impact has slowed it by the time it is reported. */
  speed = 0;

  constructor(readonly size: RockSize) {}
}

export type PickupKind = "gem" | "health" | "ammo";

export class Pickup {
  constructor(readonly kind: PickupKind) {}
}
