import { isTransient, MAX_ENTITIES, type Row } from "../../ecs/entity/entity.ts";
import { isTakenSlot, isValidSavedSlot } from "../../ecs/entity/entity_table.ts";
import { expect } from "../save/body.ts";
import { ints } from "../save/schemas.ts";
import {
  captureLinks,
  captureSlots,
  restoreLinks,
  restoreSlots,
  slotIndexOf,
} from "../snapshot/entity_state.ts";
import { simulatedRows } from "../snapshot/packing.ts";
import { checkSpans, countRows, covers } from "../snapshot/spans.ts";
import type { StateSection } from "./section.ts";

export interface EntitiesPart {
  /** The entity table, packed, for every simulation row that was ever used. */
  readonly slots: Int32Array;
  /** The spans of the living entities. */
  readonly living: Int32Array;
  /** Pairs of child row and parent row, with siblings in order. */
  readonly parents: Int32Array;
  readonly owners: Int32Array;
}

export const entitiesSection: StateSection<EntitiesPart, "entities" | "parents" | "owners"> = {
  schema: () => ({ slots: ints, living: ints, parents: ints, owners: ints }),

  capture: ({ entities, parents, owners }) => ({
    slots: captureSlots(entities),
    living: simulatedRows(entities.present).sharedSpans(),
    parents: captureLinks(parents),
    owners: captureLinks(owners),
  }),

  check(state) {
    checkSlots(state);
    checkLinks(state, state.parents);
    checkLinks(state, state.owners);
  },

  prepareRestore: ({ entities, parents, owners }, state) => () => {
    restoreSlots(entities, state.slots, state.living);
    restoreLinks(parents, state.parents);
    restoreLinks(owners, state.owners);
  },
};

function checkSlots({ slots, living }: EntitiesPart): void {
  if (slots.length > MAX_ENTITIES) {
    throw new RangeError(`it has more than ${MAX_ENTITIES} entities`);
  }
  expect(slots.every(isValidSavedSlot), "an entity has an impossible generation");
  checkSpans(living);
  for (let span = 0; span < living.length; span += 2) {
    for (let row = living[span]; row < living[span + 1]; row++) {
      expect(
        !isTransient(row as Row) && isTakenSlot(slots[slotIndexOf(row)]),
        "a living entity has no slot",
      );
    }
  }
  expect(slots.filter(isTakenSlot).length === countRows(living), "a slot is taken by no entity");
}

function checkLinks({ living, slots }: EntitiesPart, pairs: Int32Array): void {
  expect(
    pairs.length % 2 === 0 && pairs.every((row) => covers(living, row)),
    "a parent, owner or child is not alive",
  );
  if (pairs.length === 0) return;
  const parentOf = new Int32Array(slots.length).fill(-1);
  const reachedFrom = new Int32Array(slots.length).fill(-1);
  for (let at = 0; at < pairs.length; at += 2) {
    expect(parentOf[slotIndexOf(pairs[at])] < 0, "an entity has two parents or owners");
    parentOf[slotIndexOf(pairs[at])] = slotIndexOf(pairs[at + 1]);
  }
  for (let first = 0; first < parentOf.length; first++) {
    let slot = first;
    for (; slot >= 0 && reachedFrom[slot] < 0; slot = parentOf[slot]) reachedFrom[slot] = first;
    expect(slot < 0 || reachedFrom[slot] !== first, "its parents or owners form a cycle");
  }
}
