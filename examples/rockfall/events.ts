import type { Entity, Vec3 } from "@basalt/core";
import type { RockSize } from "./field.ts";
import type { PickupKind } from "./shared.ts";

// From the player and the gun.

export class PlayerJumped {
  constructor(readonly position: Vec3) {}
}

/** A rock has cost the player a life. */
export class PlayerHit {
  constructor(readonly position: Vec3) {}
}

export class ShotFired {
  constructor(readonly position: Vec3) {}
}

/** Asks that a rock be broken. One rock may be struck twice in a step. */
export class RockStruck {
  constructor(readonly rock: Entity, readonly by: "shot" | "player") {}
}

// From the rocks.

export class RockReleased {
  constructor(readonly position: Vec3, readonly size: RockSize) {}
}

/** `split` says whether it left two smaller rocks. One that has `stalled` crumbles by itself. */
export class RockBroken {
  constructor(
    readonly position: Vec3,
    readonly size: RockSize,
    readonly cause: "shot" | "player" | "stalled",
    readonly split: boolean,
  ) {}
}

// From the pickups.

export class PickupAppeared {
  constructor(readonly position: Vec3, readonly kind: PickupKind) {}
}

export class PickupCollected {
  constructor(readonly position: Vec3, readonly kind: PickupKind) {}
}

// From the rules.

export class Scored {
  constructor(readonly position: Vec3, readonly points: number) {}
}
