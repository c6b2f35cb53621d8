import type { PickupKind } from "../../shared/components.ts";

export const THINK_SECONDS = 0.3;
/** How far ahead it imagines the rocks, and in what steps. */
export const FORESIGHT = { seconds: 1.2, step: 0.06 } as const;
/** The gap between the places across the strip that it weighs. */
export const SPOT_SPACING = 0.5;
/** Where it waits for rocks: far back, to see them for longer. */
export const HOME_Z = 4.5;
/** The room that it likes between itself and a rock. */
export const BERTH = 0.6;

/** What a place is worth: against a rock about to hit, and for each metre to be walked. */
export const DANGER_COST = 30;
export const WALK_COST = 0.1;
export const TARGET_WORTH = 0.5;
export const PICKUP_WORTH: Readonly<Record<PickupKind, number>> = { gem: 2, rapid: 2, heart: 4 };

/** It jumps at a rock that will arrive within this time. */
export const JUMP_SECONDS = 0.35;
