import type { World } from "@basalt/core";
import { CreepEscaped } from "../../shared/events.ts";
import { approach } from "../../shared/ground.ts";
import { levelOf } from "../../shared/level.ts";
import { Breed, Creep, Slowed } from "../data/components.ts";

/** Walks creeps along the path, and off its end. */
export function march(world: World): void {
  const { path } = levelOf(world);
  world.query(Creep, Breed).each((entity, creep, { kind }) => {
    let stride = creep.speed * (world.tryGet(entity, Slowed)?.speedFactor ?? 1) * world.dt;
    creep.travelled += stride;

    // What is left of a stride carries round the corner, so bends cost no time.
    while (true) {
      const left = approach(creep, path[creep.waypoint], stride);
      if (left === undefined) return;
      if (++creep.waypoint === path.length) break;
      creep.lookAt(path[creep.waypoint].x, creep.y, path[creep.waypoint].z);
      stride = left;
    }
    world.emit(new CreepEscaped(kind.lives));
    world.despawn(entity);
  });
}
