import { systemSet } from "@basalt/core";

/** The parts of startup and of a fixed step. Features join these in place of naming each other's systems. */
export const Sets = {
  walkers: systemSet("Walkers"),
  steering: systemSet("Steering"),
  moving: systemSet("Moving"),
  players: systemSet("Players"),
  crates: systemSet("Crates"),
  planning: systemSet("Planning"),
  commands: systemSet("Commands"),
} as const;
