import type { Vec3 } from "@basalt/core";
import type { CrateRefusal } from "./crate_requests.ts";

/** All that a player can do to the blocks. A host passes these to `game.send`, and the bot emits them. */
export type Command = Dig | Build;

export class Dig {
  /** `seat` says who asked, if a player did. */
  constructor(readonly voxel: Readonly<Vec3>, readonly seat?: number) {}
}

export class Build {
  /** The material goes by name, which a reordered table leaves true. */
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

/** A player's request for a crate, as a server's refusal names it. */
export interface Drop {
  readonly isDrop: true;
  readonly seat?: number;
}

/** The answer to a command that changed nothing. A server also sends one for each `CrateRefused`. */
export class CommandRefused {
  constructor(readonly command: Command | Drop, readonly reason: Refusal | CrateRefusal) {}
}

/** The material that an obeyed command left in its voxel. */
export function materialLeftBy(command: Command): string {
  return command instanceof Build ? command.material : "empty";
}
