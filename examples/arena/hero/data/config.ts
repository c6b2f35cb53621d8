/** Without a lock, a strike still turns to a foe who is within this many metres. */
export const AIM_ASSIST = 3;
