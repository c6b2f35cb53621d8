/** What all features use: the input actions, the system sets, and the components of a body. */
import { actions, columns, type GameBuilder, Schedules, systemSet, type Vec3 } from "@basalt/core";

/**
 * The input of one seat. Moving is right and back, by value. Looking is left and up, by delta.
 *
 * Holding `attack` shoots a held bow, strikes the zombies in front, or else digs. `use` opens a
 * chest, eats or builds. `next` and `previous` change the held item, and the value of `slot`
 * chooses one of `inventory.items`, counting from 1.
 */
export const Action = actions("Action", [
  "moveX",
  "moveZ",
  "lookX",
  "lookY",
  "jump",
  "attack",
  "use",
  "next",
  "previous",
  "slot",
]);

/** The features' order within a step. */
export const Sets = {
  time: systemSet("Time"),
  players: systemSet("Players"),
  orders: systemSet("Orders"),
  weapons: systemSet("Weapons"),
  hands: systemSet("Hands"),
  horde: systemSet("Horde"),
  health: systemSet("Health"),
  blocks: systemSet("Blocks"),
  drops: systemSet("Drops"),
} as const;

export function installSets(game: GameBuilder): void {
  game.configureSets(Schedules.fixedUpdate, Object.values(Sets));
}

/** The size of a player or a zombie, in metres. Its `Transform` is at its feet. */
export const BODY = { radius: 0.3, height: 1.8, eyeHeight: 1.62 } as const;

export const Health = columns("Health", { current: "u16", max: "u16", hurtAt: "f64" });

/** A player who has died, and the seconds until it is back. */
export const Dead = columns("Dead", { respawnIn: "f64" });

export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export function along([x, y, z]: Vec3, [dx, dy, dz]: Vec3, distance: number): Vec3 {
  return [x + dx * distance, y + dy * distance, z + dz * distance];
}

export function middleOf([x, y, z]: Vec3): Vec3 {
  return [x + 0.5, y + 0.5, z + 0.5];
}

/** The middle of a body. */
export function waistOf({ x, y, z }: Position): Vec3 {
  return [x, y + BODY.height / 2, z];
}
