import type { Entity } from "@basalt/core";

// From the rules.

/** A tower or an upgrade has been paid for. */
export class TowerBought {
  constructor(readonly spot: Entity, readonly tower: string, readonly tier: number) {}
}

// From the towers.

export class CreepHit {
  constructor(readonly creep: Entity, readonly damage: number) {}
}

export class CreepChilled {
  constructor(readonly creep: Entity, readonly speedFactor: number, readonly seconds: number) {}
}

// From the creeps.

export class WaveStarted {
  /** The first wave is number 1. */
  constructor(readonly number: number) {}
}

export class CreepKilled {
  constructor(readonly bounty: number) {}
}

export class CreepEscaped {
  constructor(readonly lives: number) {}
}

/** The last creep of the last wave is gone. */
export class WavesEnded {}
