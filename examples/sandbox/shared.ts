/** What all features use: the input actions, the collision layers and the system sets. */
import { actions, type GameBuilder, Schedules, systemSet } from "@basalt/core";

const NAMES = ["moveX", "moveZ", "lookX", "lookY", "jump", "dig", "build", "drop", "next"] as const;

/**
 * The input of one seat. The signs are those of the engine's space, seen from the player: moving is
 * right and back, by value, and looking is left and up, by delta. A press of `next` cycles through
 * the palette, and its value chooses from it, counting from 1.
 */
export const Action = actions("Action", NAMES);

export const Layers = { blocks: 1, crates: 2, players: 4 } as const;

/** The world has no walls, so anything below this has fallen off its edge. */
export const LOWEST_Y = -16;

/** Features join these sets, so that they need not name each other's systems. */
export const Sets = {
  walkers: systemSet("Walkers"),
  steering: systemSet("Steering"),
  moving: systemSet("Moving"),
  players: systemSet("Players"),
  crates: systemSet("Crates"),
  planning: systemSet("Planning"),
  commands: systemSet("Commands"),
} as const;

/** The order of the features within startup and within a step. */
export function installSets(game: GameBuilder): void {
  game.configureSets(Schedules.startup, [Sets.walkers, Sets.players, Sets.crates]);

  // `VoxelsChanged` comes after `fixedUpdate`. With commands last, nobody moves between an edit and
  // its event.
  game.configureSets(Schedules.fixedUpdate, [
    Sets.steering,
    Sets.moving,
    Sets.players,
    Sets.crates,
    Sets.planning,
    Sets.commands,
  ]);
}
