import { systemSet } from "@basalt/core";

/** The parts of a step, in order. Features join these in place of naming each other's systems. */
export const Sets = {
  timing: systemSet("Timing"),
  deciding: systemSet("Deciding"),
  moving: systemSet("Moving"),
  // The rest come after physics.
  striking: systemSet("Striking"),
  scoring: systemSet("Scoring"),
  planning: systemSet("Planning"),
} as const;
