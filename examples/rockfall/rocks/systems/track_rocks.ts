import { StrictMath, type World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Rock } from "../../shared/components.ts";
import { LOWEST_Y } from "../data/config.ts";

/** Despawns the rocks that have left the arena, and notes how fast the others go. */
export function trackRocks(world: World): void {
  const physics = world.resource(Physics);
  world.query(Rock, Transform).each((entity, rock, at) => {
    if (at.y < LOWEST_Y) world.despawn(entity);
    else rock.speed = StrictMath.hypot(...physics.velocityOf(entity));
  });
}
