export const THINK_SECONDS = 0.25;
/** How far away it can dig or build, in metres. */
export const REACH = 6;
export const BUILDING_MATERIALS: readonly string[] = ["stone", "dirt", "wood"];
