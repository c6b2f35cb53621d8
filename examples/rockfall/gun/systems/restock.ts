import type { World } from "@basalt/core";
import { Gun } from "../../shared/components.ts";
import { PickupCollected } from "../../shared/events.ts";
import { AMMO_PER_PICKUP, MAX_AMMO } from "../data/config.ts";

export function restock(world: World): void {
  const gun = world.resource(Gun);
  for (const { kind } of world.events(PickupCollected)) {
    if (kind === "ammo") gun.ammo = Math.min(MAX_AMMO, gun.ammo + AMMO_PER_PICKUP);
  }
}
