import { systemSet } from "@basalt/core";

/** The parts of a fixed step. Features join these in place of naming each other's systems. */
export const Sets = {
  // Before physics.
  control: systemSet("Control"),
  arrivals: systemSet("Arrivals"),
  // After physics.
  contacts: systemSet("Contacts"),
  effects: systemSet("Effects"),
  scoring: systemSet("Scoring"),
  planning: systemSet("Planning"),
  cleanup: systemSet("Cleanup"),
} as const;
