import type { Store } from "../component/store.ts";
import { isTransient } from "../entity/entity.ts";
import { Matches, TRANSIENT } from "../query/matches.ts";
import type { Runtime } from "../world/runtime.ts";
import { slotIndexOf } from "./entity_state.ts";
import type { GameState } from "./game_state.ts";
import { simulatedRows } from "./packing.ts";

/**
 * Before a restore, drops the presentation that hangs on entities which the restore will take away:
 * their transient components, and the transient entities that they parent or own. The rest stays.
 */
export function dropOrphanedPresentation(runtime: Runtime, state: GameState): void {
  const { entities, stores, changes, observers, parents, owners } = runtime;
  const survives = (row: number): boolean => state.slots[slotIndexOf(row)] === entities.slots[row];

  for (const store of stores.all) if (store.transient) dropFrom(store, survives);
  if (entities.transient.used === 0 || parents.size + owners.size === 0) return;
  observers.silenced = true;
  changes.hold();
  for (const row of new Matches([entities.present], [], TRANSIENT).refresh().rows(false)) {
    for (const above of [parents.parentRow(row), owners.parentRow(row)]) {
      if (above >= 0 && !isTransient(above) && !survives(above)) changes.despawn(entities.at(row));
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
