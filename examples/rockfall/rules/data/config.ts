import type { RockSize } from "../../shared/sizes.ts";

/** The smaller the rock, the harder the shot. */
export const ROCK_POINTS: Readonly<Record<RockSize, number>> = { large: 10, medium: 20, small: 30 };
export const GEM_POINTS = 100;
/** For each life that a winner has left. */
export const LIFE_POINTS = 250;
