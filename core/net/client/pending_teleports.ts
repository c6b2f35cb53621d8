import type { Entity } from "../../ecs/entity/entity.ts";
import { markTeleported } from "../../game/motion_link.ts";
import type { World } from "../../game/world.ts";
import type { Ids } from "../protocol/wire.ts";

/** The teleports that a client has received, and that it does not show yet. */
export class PendingTeleports {
  /** The entities that jump, by the server's tick. */
  readonly #byTick = new Map<number, Set<Entity>>();

  constructor(readonly world: World, readonly ids: Ids) {}

  clear(): void {
    this.#byTick.clear();
  }

  add(entity: Entity, tick: number): void {
    this.#byTick.set(tick, (this.#byTick.get(tick) ?? new Set<Entity>()).add(entity));
  }

  /** Whether an entity jumps as the shown tick reaches `tick`. */
  has(entity: Entity, tick: number): boolean {
    return this.#byTick.get(tick)?.has(entity) ?? false;
  }

  /** Marks the entities whose jump is shown in this step. */
  markDue(shownTick: number): void {
    const { world } = this;
    for (const [tick, entities] of this.#byTick) {
      if (tick > shownTick) continue;
      this.#byTick.delete(tick);
      for (const entity of entities) {
        if (!world.isAlive(entity)) continue;
        markTeleported(world, entity);
        // A child that was attached since is still shown in world space, so its `Transform` jumps.
        for (const child of world.childrenOf(entity)) {
          if (this.ids.idOf(child) !== 0 && !entities.has(child)) markTeleported(world, child);
        }
      }
    }
  }
}
