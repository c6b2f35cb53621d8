import type { World } from "@basalt/core";
import { SensorEntered } from "@basalt/physics";
import { Pickup, positionOf } from "../../shared/components.ts";
import { PickupCollected } from "../../shared/events.ts";

/** A pickup's layers let it sense nothing but the player. */
export function collectPickups(world: World): void {
  for (const { sensor } of world.events(SensorEntered)) {
    const pickup = world.tryGet(sensor, Pickup);
    if (!pickup) continue;
    world.emit(new PickupCollected(positionOf(world, sensor), pickup.kind));
    world.despawn(sensor);
  }
}

export function expirePickups(world: World): void {
  world.query(Pickup).each((pickup, { life }) => {
    if (life.tick(world.dt)) world.despawn(pickup);
  });
}
