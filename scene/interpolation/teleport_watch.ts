import type { Entity, World } from "@basalt/core";

/** Notes whether one entity, or an ancestor of it, was marked as teleported. */
export class TeleportWatch {
  entity: Entity | undefined;
  hasTeleported = false;
}

// Not a resource, so that it takes no name from a game.
const watches = new WeakMap<World, TeleportWatch>();

/** Starts the world's one watch. */
export function watchTeleports(world: World): TeleportWatch {
  const watch = new TeleportWatch();
  watches.set(world, watch);
  return watch;
}

export function noteTeleport(world: World, teleported: Entity): void {
  const watch = watches.get(world);
  if (watch?.entity === undefined || !world.isAlive(watch.entity)) return;
  for (let at: Entity | undefined = watch.entity; at !== undefined; at = world.parentOf(at)) {
    if (at === teleported) watch.hasTeleported = true;
  }
}
