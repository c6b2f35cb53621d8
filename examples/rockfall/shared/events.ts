import type { Entity, Vec3 } from "@basalt/core";
import type { PickupKind, RockSize } from "./components.ts";

/** `target` is what the shot met at `to`, unless it ran out of range there. */
export class ShotFired {
  constructor(
    readonly from: Readonly<Vec3>,
    readonly to: Readonly<Vec3>,
    readonly direction: Readonly<Vec3>,
    readonly target: Entity | undefined,
  ) {}
}

/** A shot has split or shattered a rock. */
export class RockBroken {
  constructor(readonly size: RockSize, readonly at: Readonly<Vec3>) {}
}

/** A fast rock has shattered on the player. The rules decide what that costs. */
export class PlayerStruck {
  constructor(readonly size: RockSize) {}
}

export class PickupCollected {
  constructor(readonly kind: PickupKind) {}
}

export class WaveStarted {
  constructor(readonly wave: number) {}
}
