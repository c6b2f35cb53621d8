/** In metres: small enough to drop down a shaft one block wide. */
export const CRATE_SIZE = 0.8;
export const CRATE_MASS = 20;
/** The most that there can be at once, so that players cannot slow a server down with them. */
export const MAX_CRATES = 64;
/** How far above the ground they start, and how far from the middle of the world. */
export const DROP_HEIGHT = 6;
export const DROP_SPREAD = 12;
