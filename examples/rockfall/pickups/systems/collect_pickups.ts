import type { World } from "@basalt/core";
import { SensorEntered } from "@basalt/physics";
import { Pickup } from "../../shared/components.ts";
import { PickupCollected } from "../../shared/events.ts";

/** A pickup's layers let only the player enter it. */
export function collectPickups(world: World): void {
  for (const { sensor } of world.events(SensorEntered)) {
    if (!world.isAlive(sensor) || !world.has(sensor, Pickup)) continue;
    world.emit(new PickupCollected(world.get(sensor, Pickup).kind));
    world.despawn(sensor);
  }
}
