/** In metres a second, at the start of the stance. Each slows to nothing by its end. */
export const ROLL_SPEED = 15;
export const KNOCKBACK_SPEED = 5;
export const LUNGE_SPEED = 6;
/** The share of its windup for which a fighter still turns. After that its strike can be sidestepped. */
export const TRACKING = 0.6;
/** In wall seconds. */
export const HIT_STOP = 0.05;
export const KILL_STOP = 0.12;
export const CORPSE_SECONDS = 6;
/** What a killing blow gives a person's head, in metres a second. */
export const BLOW_SPEED = 9;
