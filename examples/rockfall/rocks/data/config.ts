import type { RockSize } from "../../shared/components.ts";

export interface RockKind {
  /** In kilograms. */
  readonly mass: number;
  /** The shots that break it. Those before the last only push it. */
  readonly toughness: number;
  /** What its two halves are. Without this it shatters. */
  readonly splitsInto?: RockSize;
}

export const ROCK_KINDS: Readonly<Record<RockSize, RockKind>> = {
  boulder: { mass: 400, toughness: 2, splitsInto: "stone" },
  stone: { mass: 120, toughness: 1, splitsInto: "pebble" },
  pebble: { mass: 30, toughness: 1 },
};

/** In the first wave. The nth has n times the rocks, and n times the boulders among them. */
export const ROCKS_PER_SECOND = 0.7, BOULDER_SHARE = 0.15;
/** Metres a second: at the top of the slope, of halves flying apart, and the least that hurts. */
export const LAUNCH_SPEED = 4, SPLIT_SPEED = 2.5, HARMFUL_SPEED = 2;
/** In newton seconds. */
export const SHOT_IMPULSE = 1200;
/** A rock this low has left the arena. */
export const LOWEST_Y = -6;
/** Rocks that come to rest crumble in the end, or they would wall the player in. */
export const LIFE_SECONDS = 14;
