/** The events through which the features, the presentation and a host talk to each other. */
import type { Entity, GameBuilder, Vec3 } from "@basalt/core";
import type { Item } from "./items.ts";

/** Gives a seat a player. One who has been here before gets back their inventory and place. */
export class Join {
  constructor(readonly seat: number, readonly playerId: string, readonly name = "") {}
}

export class Leave {
  constructor(readonly seat: number) {}
}

/** A player has dug a block, which gave `item`, or a zombie has broken one. */
export class BlockBroken {
  constructor(readonly voxel: Vec3, readonly material: string, readonly item?: Item) {}
}

/** One blow of a player or a zombie. The block breaks when `progress` reaches 1. */
export class BlockStruck {
  constructor(readonly voxel: Vec3, readonly material: string, readonly progress: number) {}
}

export class BlockPlaced {
  constructor(readonly voxel: Vec3, readonly material: Item) {}
}

/** A player has swung what it holds, at a zombie, a block or nothing. */
export class Swung {
  constructor(readonly player: Entity) {}
}

export class Shot {
  constructor(readonly player: Entity) {}
}

export class Ate {
  constructor(readonly player: Entity, readonly item: Item) {}
}

/** Asks for damage. The answer is `Hurt`, unless the victim cannot be hurt just now. */
export class Hit {
  constructor(readonly victim: Entity, readonly amount: number, readonly by: Entity) {}
}

export class Hurt {
  constructor(readonly victim: Entity, readonly amount: number, readonly at: Vec3) {}
}

export class PlayerDied {
  constructor(readonly player: Entity, readonly at: Vec3) {}
}

/** A zombie was killed, or has burned at dawn. It leaves no corpse. */
export class ZombieDied {
  constructor(readonly at: Vec3, readonly isBurned: boolean, readonly loot?: Item) {}
}

export class PickedUp {
  constructor(readonly seat: number, readonly item: Item, readonly count: number) {}
}

export class DropExpired {
  constructor(readonly item: Item, readonly count: number) {}
}

export class Crafted {
  constructor(readonly seat: number, readonly item: Item) {}
}

/** Something that a player tried had no effect. The reason is a sentence for that player. */
export class Refused {
  constructor(readonly seat: number, readonly reason: string) {}
}

export class NightFell {
  constructor(readonly night: number) {}
}

export class NightEnded {
  constructor(readonly night: number, readonly isSurvived: boolean) {}
}

export function registerEvents(game: GameBuilder): void {
  game.register({ Join, Leave, BlockBroken, BlockStruck, BlockPlaced, Swung, Shot, Ate, Hit, Hurt })
    .register({ PlayerDied, ZombieDied, PickedUp, DropExpired, Crafted, Refused })
    .register({ NightFell, NightEnded });
}
