/** Metres a second. */
export const RUN_SPEED = 6, JUMP_SPEED = 6;
