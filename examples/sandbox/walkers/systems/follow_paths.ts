import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { WalkerArrived } from "../../shared/events.ts";
import { Walker } from "../data/components.ts";
import { REST_SECONDS, SPEEDS } from "../data/config.ts";

/** Moves each walker along its path. Time left over at a point goes on to the next. */
export function followPaths(world: World): void {
  world.query(Walker, Transform).each((entity, walker, at) => {
    const { path } = walker;
    walker.isWalking = path.length > 0;
    if (!walker.isWalking) return;
    for (let seconds = world.dt; path.length > 0; path.shift()) {
      const { x, y, z, move } = path[0];
      const dx = x - at.x;
      const dy = y - at.y;
      const dz = z - at.z;
      const needed = Math.sqrt(dx * dx + dy * dy + dz * dz) / SPEEDS[move];
      if (needed > 0 && move === "walk") at.lookAt(x, at.y, z);
      if (needed > seconds) {
        at.x += dx * seconds / needed;
        at.y += dy * seconds / needed;
        at.z += dz * seconds / needed;
        return;
      }
      at.x = x;
      at.y = y;
      at.z = z;
      seconds -= needed;
    }
    walker.goal = undefined;
    walker.restSeconds = REST_SECONDS;
    world.emit(new WalkerArrived(entity));
  });
}
