import type { World } from "@basalt/core";
import { CreepChilled } from "../../shared/events.ts";
import { Slowed } from "../data/components.ts";

/** Slows do not stack: the strongest holds, and an equal one restarts its timer. */
export function takeChills(world: World): void {
  // Of this step's adds the last wins, so the strongest goes last.
  const chills = world.events(CreepChilled).toSorted((a, b) => b.speedFactor - a.speedFactor);
  for (const { creep, speedFactor, seconds } of chills) {
    if (speedFactor > (world.tryGet(creep, Slowed)?.speedFactor ?? 1)) continue;
    world.add(creep, Slowed({ speedFactor }), { removeAfter: seconds });
  }
}
