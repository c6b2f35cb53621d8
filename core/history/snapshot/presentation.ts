import type { Store } from "../../ecs/component/store.ts";
import { isTransient, type Row } from "../../ecs/entity/entity.ts";
import { Matches, TRANSIENT } from "../../ecs/query/matches.ts";
import type { StateSlot } from "../../loop/state/state_machines.ts";
import type { Owners } from "../sections/section.ts";
import { slotIndexOf } from "./entity_state.ts";
import type { GameState } from "./game_state.ts";
import { simulatedRows } from "./packing.ts";
import { dropOrphanedPairs } from "./relation_state.ts";

/**
 * Before a restore, removes the presentation that is attached to entities or states that the
 * restore will remove. Unless `isRelated` is true, no entity survives, because equal handles are
 * then a coincidence.
 */
export function dropOrphanedPresentation(
  world: Owners<
    | "entities"
    | "stores"
    | "changes"
    | "observers"
    | "parents"
    | "owners"
    | "states"
    | "relations"
    | "tracking"
  >,
  state: GameState,
  isRelated: boolean,
): void {
  const { entities, stores, changes, parents, owners } = world;
  const survives = (row: number): boolean =>
    isRelated && state.slots[slotIndexOf(row)] === entities.slots[row];
  const isRemoved = (linkedRow: Row): boolean =>
    linkedRow >= 0 && !isTransient(linkedRow) && !survives(linkedRow);

  if (world.tracking.hasReaders) world.tracking.beforeRestore(survives);
  silently(world, () => dropOrphanedPairs(world, isRemoved));
  for (const store of stores.all) {
    // If the restore adds the component back to the row, its transient fields are reset.
    if (store.transient || store.layout?.transientIndices.length) dropFrom(store, survives);
  }
  if (entities.transient.used === 0) return;
  const endedScopes = [...world.states.slots.values()]
    .filter((slot) => slot.current.name !== restoredNameOf(slot, state))
    .map(({ current }) => stores.of(current.scope).members);
  if (parents.size + owners.size + endedScopes.length === 0) return;

  silently(world, () => {
    for (const row of new Matches([entities.present], [], TRANSIENT).refresh().rows(false)) {
      if (
        isRemoved(parents.parentRow(row)) || isRemoved(owners.parentRow(row)) ||
        endedScopes.some((scope) => scope.has(row))
      ) {
        changes.despawn(entities.at(row));
      }
    }
  });
}

/** Applies the changes that `change` requests together, and calls no observer. */
export function silently(
  { changes, observers }: Owners<"changes" | "observers">,
  change: () => void,
): void {
  observers.silenced = true;
  changes.hold();
  change();
  changes.release();
  observers.silenced = false;
}

function restoredNameOf({ initial }: StateSlot, { states }: GameState): string {
  return states.find(({ name }) => name === initial.setName)?.current ?? initial.name;
}

function dropFrom(store: Store, survives: (row: number) => boolean): void {
  for (const row of simulatedRows(store.members).rows(false)) {
    if (!survives(row)) store.deleteBits(row >> 5, 1 << row);
  }
}
