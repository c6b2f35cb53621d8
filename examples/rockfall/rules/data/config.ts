import type { RockSize } from "../../shared/components.ts";

export const WAVES = 4, WAVE_SECONDS = 12;
export const DAMAGE: Readonly<Record<RockSize, number>> = { boulder: 50, stone: 30, pebble: 10 };
/** After a blow, so that a cluster of rocks costs only one. */
export const GRACE_SECONDS = 0.75;
export const HEALTH_PER_PICKUP = 25;
export const ROCK_POINTS: Readonly<Record<RockSize, number>> = {
  boulder: 30,
  stone: 10,
  pebble: 20,
};
export const GEM_POINTS = 100;
