import { systemSet } from "@basalt/core";

/** The parts of a fixed step. Features join these in place of naming each other's systems. */
export const Sets = {
  // Before physics.
  steering: systemSet("Steering"),
  shooting: systemSet("Shooting"),
  rocks: systemSet("Rocks"),
  supplies: systemSet("Supplies"),
  // After it.
  contacts: systemSet("Contacts"),
  judging: systemSet("Judging"),
  planning: systemSet("Planning"),
} as const;
