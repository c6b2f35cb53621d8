import type { World } from "@basalt/core";
import { CollisionStarted } from "@basalt/physics";
import { Shot } from "../../shared/components.ts";
import { RockStruck } from "../../shared/events.ts";

/** A shot's layers let it meet nothing but rocks, and it is spent on the first. */
export function landShots(world: World): void {
  for (const { a, b } of world.events(CollisionStarted)) {
    for (const [shot, rock] of [[a, b], [b, a]]) {
      if (!world.isAlive(shot) || !world.has(shot, Shot)) continue;
      world.despawn(shot);
      world.emit(new RockStruck(rock, "shot"));
    }
  }
}
