/** The events through which the features, and a host, talk to each other. */
import type { Entity, GameBuilder, Vec3, World } from "@basalt/core";

export const MAX_SEATS = 256;

/** Gives a seat a player. It does nothing for a seat that has one, or that does not exist. */
export class Join {
  /** The name is cut down to short plain text. Without one, it is named after its seat. */
  constructor(readonly seat: number, readonly name: string = "") {}
}

/** Removes a seat's player, if it has one. */
export class Leave {
  constructor(readonly seat: number) {}
}

/** All that a player can do to the blocks. A host passes these to `game.send`, and the bot emits them. */
export type Command = Dig | Build;

export class Dig {
  /** `seat` says who asked, if a player did. */
  constructor(readonly voxel: Readonly<Vec3>, readonly seat?: number) {}
}

export class Build {
  /** The material is a name, so that it survives a reordering of the table. */
  constructor(readonly voxel: Readonly<Vec3>, readonly material: string, readonly seat?: number) {}
}

export type Refusal =
  | "no such voxel"
  | "nothing to dig"
  | "out of reach"
  | "bedrock"
  | "no such material"
  | "voxel taken"
  | "someone is there"
  | "a crate is there";

/** The answer to a command that changed a block. */
export class CommandObeyed {
  constructor(readonly command: Command) {}
}

/** Says what a dug block was made of. It is transient, since no rule reads it. */
export class BlockBroken {
  static readonly transient = true;

  constructor(readonly voxel: Readonly<Vec3>, readonly material: string) {}
}

/** A player's request for a crate, as a server's refusal names it. */
export interface Drop {
  readonly isDrop: true;
  readonly seat?: number;
}

/** The answer to a command that changed nothing. A server also sends one for each `CrateRefused`. */
export class CommandRefused {
  constructor(readonly command: Command | Drop, readonly reason: Refusal | CrateRefusal) {}
}

export type CrateRefusal = "there is no room" | "there are too many";

/** The answer to a `CrateWanted` that made no crate. It is transient, since no rule reads it. */
export class CrateRefused {
  static readonly transient = true;

  /** `seat` says who asked, if a player did. */
  constructor(readonly reason: CrateRefusal, readonly seat?: number) {}
}

/** Only a refusal needs the seat. As a field of `CrateWanted` it would change digests and saves. */
const seats = new WeakMap<CrateWanted, number>();

/** Asks for a crate on behalf of a player. */
export function requestCrate(world: World, middle: Readonly<Vec3>, seat: number): void {
  const request = new CrateWanted(middle);
  seats.set(request, seat);
  world.emit(request);
}

export function refuseCrate(world: World, request: CrateWanted, reason: CrateRefusal): void {
  world.emit(new CrateRefused(reason, seats.get(request)));
}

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

/** It has landed after losing its floor. The drops of a path do not count. */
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

export function registerEvents(game: GameBuilder): void {
  game.register({ Dig, Build, CommandObeyed, CommandRefused, Join, Leave, CrateWanted, FellOut })
    .register({ WalkerArrived, WalkerGaveUp, WalkerLanded, WalkerRerouted });
}
