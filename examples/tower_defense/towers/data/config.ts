/** How far above the ground shots start. */
export const MUZZLE_HEIGHT = 1;

/** Faster than a level may make a creep, so that every bolt arrives. */
export const BOLT_SPEED = 16;

/** A shell is aimed at where its target stands, so a fast creep can outrun the blast. */
export const SHELL_FLIGHT_SECONDS = 0.6;
export const GRAVITY = 30;

export const BURST_SECONDS = 0.3;
