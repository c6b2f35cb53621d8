/** With fewer ticks than this before a strike lands, it rolls. With fewer than `CAUTION_TICKS`, it starts no attack. */
export const ROLL_TICKS = 9;
export const CAUTION_TICKS = 22;
/** The chance in each tick that it acts on what it sees, so that it is sometimes late. */
export const ALERTNESS = 0.3;
