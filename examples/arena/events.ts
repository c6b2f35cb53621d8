import type { Entity } from "@basalt/core";
import type { GroundVector, Kind } from "./fighter.ts";

// From the fighters.

/** A strike has begun, whether or not it hits. */
export class Swung {
  constructor(readonly fighter: Entity) {}
}

export class Hit {
  constructor(readonly victim: Kind, readonly at: GroundVector, readonly damage: number) {}
}

/** A roll has begun. It is transient, since no rule reads it. */
export class Rolled {
  static readonly transient = true;

  constructor(readonly at: GroundVector) {}
}

/** A strike passed through a roll. */
export class Dodged {
  constructor(readonly at: GroundVector) {}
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

// From the shop.

/** The answer to a `BuySkill` that was paid for. It is transient, since no rule reads it. */
export class SkillBought {
  static readonly transient = true;
}
