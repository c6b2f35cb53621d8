import { type Entity, rowOf } from "../../ecs/entity/entity.ts";
import { Matches, TRANSIENT } from "../../ecs/query/matches.ts";
import type { Owners } from "../sections/section.ts";
import { silently } from "./presentation.ts";

type SpawnOwners = Owners<"entities" | "changes" | "observers" | "parents" | "owners">;

/**
 * A step that runs again spawns its transient entities again, and a restore does not remove the
 * first ones. Call this before a rerun, and call the result after it, before the last restore.
 *
 * The result despawns what the rerun spawned, except for two kinds, which are not copies. One takes
 * the place of an entity with the same parent, or also with none, that the rerun removed. The other
 * has a parent that did not exist before. An owner counts as a parent.
 */
export function watchRerunSpawns(world: SpawnOwners): () => void {
  const { entities, changes } = world;
  const slots = entities.slots.slice();
  const before = listTransient(world);
  const parentsBefore = before.map((entity) => parentOf(world, entity));
  const existed = (entity: Entity): boolean =>
    slots[rowOf(entity)] === entities.slots[rowOf(entity)];
  return () => {
    const spawned = listTransient(world).filter((entity) => !existed(entity));
    if (spawned.length === 0) return;
    const removedCounts = new Map<Entity | undefined, number>();
    before.forEach((entity, index) => {
      if (existed(entity)) return;
      const parent = parentsBefore[index];
      removedCounts.set(parent, (removedCounts.get(parent) ?? 0) + 1);
    });
    silently(world, () => {
      for (const entity of spawned) {
        const parent = parentOf(world, entity);
        if (parent !== undefined && !existed(parent)) continue;
        const removedCount = removedCounts.get(parent) ?? 0;
        if (removedCount > 0) removedCounts.set(parent, removedCount - 1);
        else changes.despawn(entity);
      }
    });
  };
}

function listTransient({ entities }: SpawnOwners): Entity[] {
  if (entities.transient.used === 0) return [];
  const rows = new Matches([entities.present], [], TRANSIENT).refresh().rows(false);
  return Array.from(rows, (row) => entities.at(row));
}

function parentOf({ entities, parents, owners }: SpawnOwners, entity: Entity): Entity | undefined {
  const parentRow = parents.parentRow(rowOf(entity));
  const row = parentRow >= 0 ? parentRow : owners.parentRow(rowOf(entity));
  return row >= 0 ? entities.at(row) : undefined;
}
