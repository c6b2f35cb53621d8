import type { Entity } from "@basalt/core";
import type { Flat } from "./fighter.ts";
import type { Kind } from "./kinds.ts";

// From the fighters.

/** A strike has begun, whether or not it hits. */
export class Swung {
  constructor(readonly fighter: Entity) {}
}

export class Hit {
  constructor(readonly victim: Kind, readonly at: Flat, readonly damage: number) {}
}

/** A strike passed through a roll. */
export class Dodged {
  constructor(readonly at: Flat) {}
}

export class Fell {
  constructor(readonly kind: Kind) {}
}

// From the waves.

export class WaveStarted {
  constructor(readonly number: number) {}
}

// From the player, between waves.

export class BuySkill {
  constructor(readonly skill: string) {}
}

export class LeaveShop {}
