/** Metres a second. The jump clears one block, and not two. */
export const WALK_SPEED = 4.5, JUMP_SPEED = 7.2;
export const GRAVITY_SCALE = 2;
/** How far from its eyes it can dig or build, in metres. */
export const REACH = 6;
/** What `nextMaterial` goes round. */
export const PALETTE: readonly string[] = ["stone", "dirt", "wood", "sand"];
