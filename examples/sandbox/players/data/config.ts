/** Metres a second. The jump clears one block, and not two. */
export const WALK_SPEED = 4.5;
export const JUMP_SPEED = 7.2;
export const GRAVITY_SCALE = 2;
/** How far from its eyes it can dig or build, in metres. */
export const REACH = 6;
/** How far from its eyes a dropped crate appears: clear of its body, unless it looks steeply down. */
export const DROP_DISTANCE = 1.6;
/** Just short of straight up or down, where a camera would lose its heading. */
export const MAX_PITCH = Math.PI / 2 - 1e-3;
/** In code points. */
export const MAX_NAME_LENGTH = 24;
/** What `next` goes round. */
export const PALETTE: readonly string[] = ["stone", "dirt", "wood", "sand"];
