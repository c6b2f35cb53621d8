export const COOLDOWN_SECONDS = 0.4;
export const RAPID_COOLDOWN_SECONDS = 0.15;
export const RAPID_SECONDS = 7;

/** Along -Z. */
export const SHOT_SPEED = 36;
/** Above the feet at first, and then above the ground. */
export const SHOT_HEIGHT = 0.65;
/** The fastest that it climbs or dives to get there. */
export const SHOT_CLIMB = 20;
/** Shots end this far below the top, so that nobody can guard the place where rocks start. */
export const SAFE_RUN = 4;
