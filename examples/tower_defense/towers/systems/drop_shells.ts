import type { World } from "@basalt/core";
import { CreepHit } from "../../shared/events.ts";
import { burstBundle } from "../data/bundles.ts";
import { Shell } from "../data/components.ts";
import { GRAVITY } from "../data/config.ts";
import { targetsNear } from "./targeting.ts";

/** The engine moves shells by their `Velocity`. This pulls them down, and bursts those that land. */
export function dropShells(world: World): void {
  world.query(Shell).each((entity, shell) => {
    shell.vy -= GRAVITY * world.dt;
    if (shell.y > 0) return;
    for (const target of targetsNear(world, shell, shell.radius)) {
      world.emit(new CreepHit(target, shell.damage));
    }
    world.spawn(burstBundle(shell, shell.radius, "fire"));
    world.despawn(entity);
  });
}
