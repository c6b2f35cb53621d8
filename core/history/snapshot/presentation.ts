import type { Store } from "../../ecs/component/store.ts";
import { isTransient, type Row } from "../../ecs/entity/entity.ts";
import { Matches, TRANSIENT } from "../../ecs/query/matches.ts";
import type { StateSlot } from "../../loop/state/state_machines.ts";
import type { Runtime } from "../../game/runtime.ts";
import { slotIndexOf } from "./entity_state.ts";
import type { GameState } from "./game_state.ts";
import { simulatedRows } from "./packing.ts";

/**
 * Before a restore, drops the presentation that hangs on entities or states which the restore will
 * take away. Without a `related` state, no entity survives: an equal handle is then a coincidence.
 */
export function dropOrphanedPresentation(
  runtime: Runtime,
  related: GameState | undefined,
  savedStates: ReadonlyMap<StateSlot, Pick<StateSlot, "current">>,
): void {
  const { entities, stores, changes, observers, parents, owners } = runtime;
  const survives = (row: number): boolean =>
    related?.slots[slotIndexOf(row)] === entities.slots[row];

  for (const store of stores.all) {
    // A row that the restore then gives back starts its transient fields afresh.
    if (store.transient || store.layout?.transientIndices.length) dropFrom(store, survives);
  }
  if (entities.transient.used === 0) return;
  const endedScopes = [...runtime.states.slots.values()]
    .filter((slot) => slot.current !== (savedStates.get(slot)?.current ?? slot.initial))
    .map(({ current }) => stores.of(current.scope).members);
  if (parents.size + owners.size + endedScopes.length === 0) return;
  const isLost = (above: Row): boolean => above >= 0 && !isTransient(above) && !survives(above);

  observers.silenced = true;
  changes.hold();
  for (const row of new Matches([entities.present], [], TRANSIENT).refresh().rows(false)) {
    if (
      isLost(parents.parentRow(row)) || isLost(owners.parentRow(row)) ||
      endedScopes.some((scope) => scope.has(row))
    ) {
      changes.despawn(entities.at(row));
    }
  }
  changes.release();
  observers.silenced = false;
}

function dropFrom(store: Store, survives: (row: number) => boolean): void {
  for (const row of simulatedRows(store.members).rows(false)) {
    if (!survives(row)) store.deleteBits(row >> 5, 1 << row);
  }
}
