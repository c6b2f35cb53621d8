import type { PathPoint } from "@basalt/voxel";

/** Metres a second, by the kind of move. */
export const SPEEDS: Readonly<Record<PathPoint["move"], number>> = { walk: 3, climb: 2.5, drop: 6 };
export const GRAVITY = 20;
/** How far off a new goal is looked for, in metres along each axis. */
export const ROAM_ACROSS = 24;
export const ROAM_UP = 8;
/** The pause at a goal, and after a failed search, which is the costly kind. */
export const REST_SECONDS = 0.5;
