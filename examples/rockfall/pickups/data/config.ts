import type { PickupKind } from "../../shared/components.ts";

export const DROP_SECONDS = 3, LIFE_SECONDS = 10;
export const RADIUS = 0.5;
/** Each is as likely as its share of the list. */
export const KINDS: readonly PickupKind[] = ["gem", "gem", "ammo", "ammo", "health"];
