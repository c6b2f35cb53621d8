import type { World } from "@basalt/core";
import { Gun } from "../../shared/components.ts";
import { PickupCollected } from "../../shared/events.ts";
import { RAPID_SECONDS } from "../data/config.ts";

export function powerUp(world: World): void {
  for (const { kind } of world.events(PickupCollected)) {
    if (kind === "rapid") world.single(Gun).rapid.reset(RAPID_SECONDS);
  }
}
