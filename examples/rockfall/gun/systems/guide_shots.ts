import type { World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Shot } from "../../shared/components.ts";
import { clamp, groundHeight, SLOPE_RUN } from "../../shared/field.ts";
import { SAFE_RUN, SHOT_CLIMB, SHOT_HEIGHT, SHOT_SPEED } from "../data/config.ts";

/** Shots follow the ground, so the player aims only from side to side. */
export function guideShots(world: World): void {
  const physics = world.resource(Physics);
  world.query(Transform).having(Shot).each((shot, { y, z }) => {
    if (z < SAFE_RUN - SLOPE_RUN) return world.despawn(shot);
    const wanted = groundHeight(z - SHOT_SPEED * world.dt) + SHOT_HEIGHT;
    physics.setVelocity(shot, [0, clamp((wanted - y) / world.dt, SHOT_CLIMB), -SHOT_SPEED]);
  });
}
