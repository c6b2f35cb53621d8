/** A quick jump of about 1.8 m, which clears a small or a medium rock. */
export const JUMP_SPEED = 9.5;
export const GRAVITY_SCALE = 2.5;
export const INVULNERABLE_SECONDS = 2;
