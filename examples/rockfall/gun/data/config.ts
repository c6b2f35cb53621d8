export const START_AMMO = 20, MAX_AMMO = 40, AMMO_PER_PICKUP = 12;
export const SHOT_SECONDS = 0.25;
/** In metres. */
export const RANGE = 40;
