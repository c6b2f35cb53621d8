import type { PickupKind } from "../../shared/components.ts";

export const INTERVAL_SECONDS = 3.5;
export const LIFE_SECONDS = 7;
export const KIND_WEIGHTS: Readonly<Record<PickupKind, number>> = { gem: 7, rapid: 2, heart: 1 };
export const HEIGHT = 0.7;
/** From the strip's edges. */
export const MARGIN = 1;
/** From the player, sideways, so that each has to be fetched. */
export const LEAST_DISTANCE = 2;
