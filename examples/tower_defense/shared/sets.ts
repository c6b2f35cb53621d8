import { systemSet } from "@basalt/core";

/** The parts of a fixed step. Features join these in place of naming each other's systems. */
export const Sets = {
  commands: systemSet("Commands"),
  arrivals: systemSet("Arrivals"),
  marching: systemSet("Marching"),
  attacks: systemSet("Attacks"),
  damage: systemSet("Damage"),
  scoring: systemSet("Scoring"),
  planning: systemSet("Planning"),
} as const;
