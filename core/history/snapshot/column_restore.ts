import {
  type ColumnArray,
  decodeField,
  encodeField,
  FIELD_KINDS,
} from "../../ecs/component/field.ts";
import { type Layout, layoutsNamed } from "../../ecs/component/layout.ts";
import type { Store } from "../../ecs/component/store.ts";
import { messageOf, show } from "../../errors/checks.ts";
import { Matches, SIMULATED, TRANSIENT } from "../../ecs/query/matches.ts";
import { migrateFields, needsMigration } from "../../ecs/registry/migration.ts";
import type { Owners } from "../sections/section.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { captureComponent, type ComponentState } from "./component_state.ts";
import { capturePairs, checkPairsFit, NO_PAIRS, restorePairs } from "./relation_state.ts";
import { countRows } from "./spans.ts";
import { setSimulatedRows, unpack } from "./packing.ts";

type ColumnOwners = Owners<"stores" | "registry" | "removalTimers" | "relations">;

/**
 * The store for a saved tag, prefab or column component. These need no registering, so a game may
 * not have used one yet. The type is then looked up among all that the program has defined. If
 * several share the name, the choice is a guess, which `moveToOwnType` corrects on first use.
 */
export function findStore(
  owners: ColumnOwners,
  saved: ComponentState,
  hint: Store | undefined,
  isRelation = false,
): Store {
  const { stores } = owners;
  if (hint && stores.all[hint.index] === hint && stores.isConfirmed(hint)) return hint;
  const own = stores.named(saved.name);
  if (own.length === 1) return own[0];
  if (own.length > 1) {
    throw new Error(`this game has two components named ${show(saved.name)}. Rename one`);
  }
  const defined = layoutsNamed(saved.name);
  const isAlike = (layout: Layout): boolean =>
    hasSameFields(layout, saved) && (layout.relation !== undefined) === isRelation;
  const layout = hint?.layout ?? defined.findLast(isAlike) ?? defined.at(-1);
  if (!layout) {
    throw new Error(
      `it has the component ${show(saved.name)}, which this game does not define. ` +
        "If it is this game's and no longer needed, define a transient tag of that name",
    );
  }
  stores.onWrongGuess = (guess, store) => moveToOwnType(owners, guess, store);
  return stores.guess(layout);
}

function hasSameFields(layout: Layout, { fields }: ComponentState): boolean {
  const own = layout.savedIndices.map((index) => layout.fields[index]);
  return own.length === fields.length &&
    own.every(({ name, kind }, index) =>
      name === fields[index].name && kind === fields[index].kind
    );
}

/** The saved values, packed, for the fields that the store saves today. */
export function convertFields(
  registry: TypeRegistry,
  saved: ComponentState,
  store: Store,
): ColumnArray[] {
  const layout = store.layout!;
  const registration = registry.byType.get(store.type);
  const isOld = needsMigration(saved.name, saved.version, registration);
  if (!isOld && hasSameFields(layout, saved)) return saved.fields.map(({ values }) => values);

  const count = countRows(saved.spans);
  const fields = store.ownFields;
  const names = fields.map(({ name }) => name);
  const packed = fields.map((field, index) => new field.Array(count).fill(layout.defaults[index]));
  const savedFields = saved.fields.map((field) => ({ ...field, ...FIELD_KINDS[field.kind] }));
  for (let row = 0; row < count; row++) {
    let values: object = Object.fromEntries(
      savedFields.map((field) => [field.name, decodeField(field, field.values[row])]),
    );
    if (isOld) values = migrateFields(registration!, values, saved.version);
    for (const [name, value] of Object.entries(values)) {
      const index = names.indexOf(name);
      if (index < 0) {
        throw changedError(saved, isOld, `has a field ${show(name)} that this game's lacks`);
      }
      try {
        packed[index][row] = encodeField(saved.name, fields[index], value);
      } catch (error) {
        throw changedError(saved, isOld, `does not fit this game's (${messageOf(error)})`);
      }
    }
  }
  return layout.savedIndices.map((index) => packed[index]);
}

function changedError({ name }: ComponentState, wasMigrated: boolean, problem: string): Error {
  const advice = wasMigrated
    ? "That is what its migrate function returned, so correct that function"
    : `Register ${name} with a version and a migrate function that handles it`;
  return new Error(`its ${name} ${problem}. ${advice}`);
}

export function restoreColumns(
  store: Store,
  spans: Int32Array,
  packed: readonly ColumnArray[],
): void {
  const { savedIndices, transientIndices } = store.layout!;
  // From the last span, so that the columns grow only once.
  for (let span = spans.length - 2; span >= 0 && store.ownFields.length > 0; span -= 2) {
    store.columnSet.reserveRange(spans[span], spans[span + 1]);
  }
  for (const index of transientIndices) resetAddedRows(store, spans, index);
  const rows = setSimulatedRows(store.members, spans);
  packed.forEach((values, at) => unpack(rows, values, store.arrays[savedIndices[at]]));
}

/** A row that is about to gain the component has a stale value in a field that was not saved. */
function resetAddedRows(store: Store, spans: Int32Array, fieldIndex: number): void {
  const { members } = store;
  const column = store.arrays[fieldIndex];
  const value = store.layout!.defaults[fieldIndex];
  for (let span = 0; span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) {
      if (!members.has(row)) column[row] = value;
    }
  }
}

/** Gives a prefab's entities the members that it has gained since they were saved. */
export function completePrefab(prefab: Store): void {
  const defaults = Float64Array.from(prefab.layout!.defaults);
  let offset = 0;
  for (const part of prefab.parts) {
    for (
      const row of new Matches([prefab.members], [part.members], SIMULATED | TRANSIENT).refresh()
        .rows(false)
    ) {
      part.setFields(row, defaults, offset);
      part.members.add(row);
    }
    completePrefab(part);
    offset += part.layout!.fields.length;
  }
}

function moveToOwnType(owners: ColumnOwners, guess: Store, store: Store): void {
  const saved = captureComponent(owners.registry, guess, guess.layout!.name);
  if (saved.spans.length === 0) return;
  const guessedRelation = owners.relations.ofStore(guess);
  const pairs = guessedRelation ? capturePairs(guessedRelation) : NO_PAIRS;
  let packed: ColumnArray[];
  try {
    checkPairsFit(saved.name, pairs, store);
    packed = convertFields(owners.registry, saved, store);
  } catch (cause) {
    throw new Error(`Cannot use ${saved.name} with the loaded game: ${messageOf(cause)}`, {
      cause,
    });
  }
  restoreColumns(store, saved.spans, packed);
  completePrefab(store);
  store.prefabs.push(...guess.prefabs);
  owners.removalTimers.rewrite((timer) => timer.store === guess ? { ...timer, store } : timer);
  guess.members.clear();
  guessedRelation?.pairs.clear();
  const relation = owners.relations.ofStore(store);
  if (relation) restorePairs(relation, pairs);
}
