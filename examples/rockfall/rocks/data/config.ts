import type { RockSize } from "../../shared/sizes.ts";

export const FIRST_ROCK_SECONDS = 1;
/** The wait between rocks, and their speed down the slope, as the game starts and as it ends. */
export const INTERVAL = { first: 1.2, last: 0.3 } as const;
export const SPEED = { first: 4, last: 10 } as const;

export const SIZE_WEIGHTS: Readonly<Record<RockSize, number>> = { small: 3, medium: 4, large: 3 };
/** The share that head for the player, so that no spot is safe, and about how long they take. */
export const AIMED_SHARE = 0.4;
export const AIM_SECONDS = { first: 3.4, last: 2.3 } as const;
/** The most sideways speed of the others, and the most spin beyond that of rolling. */
export const DRIFT = 1.5;
export const WOBBLE = 2;

/** What a shot leaves two of. */
export const SPLITS_INTO: Readonly<Partial<Record<RockSize, RockSize>>> = {
  large: "medium",
  medium: "small",
};
/** The halves fly apart and up at these speeds, and keep this share of the speed that they had. */
export const SPLIT = { apart: 2, up: 1.5, kept: 0.6 } as const;

/** A rock crumbles after so long below this speed. */
export const STALL = { speed: 1, seconds: 1 } as const;
export const ABYSS_Y = -8;
