import { systemSet } from "@basalt/core";

/** The parts of a fixed step. Features join these in place of naming each other's systems. */
export const Sets = {
  steering: systemSet("Steering"),
  moving: systemSet("Moving"),
  planning: systemSet("Planning"),
  commands: systemSet("Commands"),
} as const;
