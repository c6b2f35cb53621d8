import { type Entity, isTransient } from "../../ecs/entity/entity.ts";
import { type MotionLink, motionLinkOf } from "../../game/motion_link.ts";
import type { World } from "../../game/world.ts";

/** Collects the entities that have teleported since the last update, with their descendants. */
export class TeleportTracker {
  readonly #link: MotionLink;
  readonly #teleported = new Set<Entity>();

  constructor(readonly world: World) {
    this.#link = motionLinkOf(world);
    this.#link.listeners.add(this.#onJump);
  }

  dispose(): void {
    this.#link.listeners.delete(this.#onJump);
  }

  /** Call it once for each update. */
  take(): Entity[] {
    const entities = [...this.#teleported];
    this.#teleported.clear();
    return entities;
  }

  readonly #onJump = (entity: Entity, isTeleport: boolean): void => {
    if (!isTeleport || !this.world.isAlive(entity)) return;
    const moved = [entity];
    for (const next of moved) {
      if (isTransient(next)) continue;
      this.#teleported.add(next);
      for (const child of this.world.childrenOf(next)) moved.push(child);
    }
  };
}
