import type { Entity } from "@basalt/core";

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

/** A player or a crate fell off the edge of the world, and has been put back. */
export class FellOut {
  constructor(readonly entity: Entity) {}
}
