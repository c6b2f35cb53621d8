import type { World } from "@basalt/core";
import { PickupCollected, PlayerStruck } from "../../shared/events.ts";
import { FULL_HEALTH, Standing } from "../../shared/standing.ts";
import { DAMAGE, GRACE_SECONDS, HEALTH_PER_PICKUP } from "../data/config.ts";

/** Healing goes first, so that it can save the player from a blow in the same step. */
export function keepHealth(world: World): void {
  const standing = world.resource(Standing);
  for (const { kind } of world.events(PickupCollected)) {
    if (kind !== "health") continue;
    standing.health = Math.min(FULL_HEALTH, standing.health + HEALTH_PER_PICKUP);
  }
  standing.graceSeconds = Math.max(0, standing.graceSeconds - world.dt);
  for (const { size } of world.events(PlayerStruck)) {
    if (standing.graceSeconds > 0) continue;
    standing.health = Math.max(0, standing.health - DAMAGE[size]);
    standing.graceSeconds = GRACE_SECONDS;
  }
}
