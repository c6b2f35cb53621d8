import type { Entity, Vec3 } from "@basalt/core";

export class WalkerArrived {
  constructor(readonly walker: Entity) {}
}

/** An edit touched its path, so it will look for another to the same goal. */
export class WalkerRerouted {
  constructor(readonly walker: Entity) {}
}

/** No path leads to its goal any more. */
export class WalkerGaveUp {
  constructor(readonly walker: Entity) {}
}

/** It has come down after losing its footing. The drops of a path do not count. */
export class WalkerLanded {
  constructor(readonly walker: Entity) {}
}

/** Asks for a crate with its middle there. The answer is a crate or a `CrateRefused`. */
export class CrateWanted {
  constructor(readonly middle: Readonly<Vec3>) {}
}

/** Something fell off the edge of the world. A player is back at the spawn, and a crate is gone. */
export class FellOut {
  constructor(readonly entity: Entity) {}
}
