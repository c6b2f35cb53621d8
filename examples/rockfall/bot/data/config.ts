/** How far ahead it sees a rock coming, and how late it jumps a pebble. */
export const FORESIGHT_SECONDS = 1.2, JUMP_SECONDS = 0.4;
/** The room that it wants between its middle and a passing rock, in metres. */
export const CLEARANCE = 1.1;
