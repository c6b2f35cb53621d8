/** All that a player can do. A host passes these to `game.send`, and the bot emits them. */
export type Command = BuildTower | UpgradeTower;

export class BuildTower {
  constructor(readonly spot: number, readonly tower: string) {}
}

export class UpgradeTower {
  constructor(readonly spot: number) {}
}

export type Refusal =
  | "game over"
  | "no such spot"
  | "no such tower"
  | "spot taken"
  | "spot empty"
  | "fully upgraded"
  | "not enough gold";

/** The answer to a command that changed nothing. */
export class CommandRefused {
  constructor(readonly command: Command, readonly reason: Refusal) {}
}
