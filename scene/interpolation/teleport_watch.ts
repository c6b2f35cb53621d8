import type { Entity, World } from "@basalt/core";
import { isRerunning, motionLinkOf } from "@basalt/core/support";

/** Notes whether one entity, or an ancestor of it, was marked as teleported. */
export class TeleportWatch {
  entity: Entity | undefined;
  hasTeleported = false;
}

/** Starts a watch, which lasts until the game restarts. */
export function watchTeleports(world: World): TeleportWatch {
  const watch = new TeleportWatch();
  motionLinkOf(world).listeners.add((teleported) => {
    if (watch.entity === undefined || !world.isAlive(watch.entity) || isRerunning(world)) return;
    for (let at: Entity | undefined = watch.entity; at !== undefined; at = world.parentOf(at)) {
      if (at === teleported) watch.hasTeleported = true;
    }
  });
  return watch;
}
