/**
 * What the simulation's systems have not yet seen of the tracked types. A game has no such state
 * until one of those systems asks.
 *
 * @module
 */
import * as v from "valibot";
import type { Class } from "../../ecs/component/component.ts";
import type { Store } from "../../ecs/component/store.ts";
import { generationOf, isTransient, ROW_COUNT } from "../../ecs/entity/entity.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import { shownName } from "../../ecs/registry/type_registry.ts";
import { type Cursor, QUESTIONS } from "../../ecs/tracking/cursor.ts";
import { MAX_SHORT_LIVED } from "../../ecs/tracking/removals.ts";
import { readersOf } from "../../loop/schedule/system_readers.ts";
import { GraphHasher } from "../graph/hash_graph.ts";
import type { Graph } from "../graph/graph.ts";
import { Hasher } from "../graph/hasher.ts";
import { expect } from "../save/body.ts";
import { expectDistinct, isIndex } from "../save/check_graph.ts";
import { doubles, ints, text, whole } from "../save/schemas.ts";
import {
  captureCursor,
  type CursorState,
  type ReplacedFields,
  restoreCursor,
} from "../snapshot/cursor_state.ts";
import { matchSystems } from "../snapshot/match_systems.ts";
import { type RootReader, type RootWriter, savedName } from "../snapshot/roots.ts";
import { checkSpans, countRows, covers } from "../snapshot/spans.ts";
import type { EntitiesPart } from "./entities.ts";
import { byName, type Owners, type StateSection } from "./section.ts";
import type { SystemsPart } from "./systems.ts";

/** Its roots are the two lists of `ReplacedFields`, for each cursor that has them. */
export interface ChangesPart {
  /** By system, and then by type and question. It is absent if there are none. */
  readonly changeCursors?: readonly CursorState[];
}

type Uses = "tracking" | "scheduler" | "registry" | "stores";
type Reads = SystemsPart & EntitiesPart & { readonly graph: Graph };

/**
 * It must be restored after the components and relations, since each cursor starts as a copy of
 * them. Its roots are the last in the graph.
 */
export const changesSection: StateSection<ChangesPart, Uses, Reads> = {
  schema: () => ({
    changeCursors: v.optional(v.array(v.object({
      system: whole,
      type: text,
      isClass: v.boolean(),
      question: v.picklist(QUESTIONS),
      unknown: ints,
      different: ints,
      layout: v.array(text),
      seen: doubles,
      hasFields: v.boolean(),
      removed: doubles,
      shortLived: doubles,
      hasOverflowed: v.boolean(),
      isUnasked: v.boolean(),
    }))),
  }),

  formatOf: ({ changeCursors }) => changeCursors ? 2 : 1,

  capture(owners, { roots }) {
    if (!owners.tracking.hasReaders) return {};
    const changeCursors = owners.scheduler.records.flatMap(({ changeReaders }, system) =>
      captureSystem(owners, changeReaders?.simulated.cursors ?? [], system, roots)
    );
    return changeCursors.length === 0 ? {} : { changeCursors };
  },

  check({ changeCursors = [], systems, living }, roots) {
    for (const cursor of changeCursors) {
      expect(systems[cursor.system]?.transient === false, "unseen changes belong to no system");
      checkCursor(cursor, living);
      if (cursor.hasFields) roots.skip(2);
    }
    expectDistinct(changeCursors.map((saved) => `${saved.system} ${keyOf(saved)}`));
  },

  prepareRestore(owners, { changeCursors = [], systems }, { roots }) {
    const { tracking, registry, scheduler: { records } } = owners;
    if (changeCursors.length === 0 && !tracking.hasReaders) return () => {};
    const readers = new Set(changeCursors.map(({ system }) => systems[system]));
    const matched = matchSystems(records, systems, readers);
    const writes = changeCursors.flatMap((saved) => {
      const replaced = takeReplacedFields(saved, roots);
      const record = records[matched.indexOf(systems[saved.system])];
      const store = findTracked(owners, saved);
      return record && store ? [{ saved, replaced, record, store }] : [];
    });
    return () => {
      const restored = new Set<Cursor>();
      for (const { saved, replaced, record, store } of writes) {
        const reader = readersOf(record).simulated;
        const cursor = reader.find(store, saved.question) ??
          tracking.addCursor(reader, store, saved.question);
        restoreCursor(registry, cursor, saved, replaced);
        restored.add(cursor);
      }
      tracking.dropSimulatedExcept(restored);
      tracking.afterRestore();
    };
  },

  listFacts({ changeCursors = [], systems, graph }, facts) {
    let root = graph.starts[1] - 2 * changeCursors.filter(({ hasFields }) => hasFields).length;
    let objects: GraphHasher | undefined;
    const listed = changeCursors.map((saved) => {
      const { schedule, name } = systems[saved.system];
      const hasher = hashCursor(saved);
      if (saved.hasFields) {
        if (saved.different.length > 0) (objects ??= new GraphHasher(graph)).addRoot(hasher, root);
        root += 2;
      }
      const what = `the unseen ${saved.question} ${shownName(saved.type)} components`;
      const label = `${what} of the system ${name} in ${schedule}`;
      const value = [countUnseen(saved), hasher.finish().hex()];
      return { name: schedule, fact: { key: `${schedule}: ${what}`, label, value } };
    });
    for (const { fact } of listed.sort(byName)) facts.push(fact);
  },
};

function captureSystem(
  owners: Owners<Uses>,
  cursors: readonly Cursor[],
  system: number,
  roots: RootWriter,
): CursorState[] {
  const named = cursors.filter(({ store }) => !store.transient).map((cursor) => {
    const { store, question } = cursor;
    const identity = { type: nameOf(owners, store), isClass: store.isClass, question };
    return { name: keyOf(identity), identity, cursor };
  });
  return named.sort(byName).map(({ identity, cursor }) => {
    const replaced: ReplacedFields = { changed: [], equal: [] };
    const saved = { system, ...identity, ...captureCursor(owners.registry, cursor, replaced) };
    if (saved.hasFields) {
      const describe = (): string => ` (earlier fields of ${shownName(saved.type)}, for changed)`;
      roots.add({ describe }, (list) => list.push(replaced.changed, replaced.equal));
    }
    return saved;
  });
}

function keyOf(cursor: Pick<CursorState, "isClass" | "question" | "type">): string {
  return `${cursor.isClass} ${cursor.question} ${cursor.type}`;
}

function nameOf({ registry }: Owners<Uses>, store: Store): string {
  return store.layout?.name ?? savedName(registry, store.type as Class);
}

/** A type that this game does not track, or that has become transient, has no cursor. */
function findTracked(owners: Owners<Uses>, { type, isClass }: CursorState): Store | undefined {
  const registered = owners.registry.classes.get(type)?.type;
  return [...owners.tracking.trackedStores].find((store) =>
    !store.transient && store.isClass === isClass &&
    (store.type === registered || nameOf(owners, store) === type)
  );
}

function takeReplacedFields(saved: CursorState, roots: RootReader): ReplacedFields {
  const [changed = [], equal = []] = saved.hasFields ? roots.take(2) : [];
  for (const list of [changed, equal]) {
    expect(
      Array.isArray(list) && list.length % 3 === 0 &&
        list.every((item, at) =>
          at % 3 === 0 ? isIndex(item, ROW_COUNT) : at % 3 === 2 || typeof item === "string"
        ),
      "the earlier fields of a tracked class are not a list of rows, names and values",
    );
  }
  return { changed, equal } as ReplacedFields;
}

function checkCursor(cursor: CursorState, living: Int32Array): void {
  const { unknown, different, layout, seen, removed, shortLived, hasFields, question } = cursor;
  for (const spans of [unknown, different]) {
    checkSpans(spans);
    for (let span = 0; span < spans.length; span += 2) {
      expect(covers(living, spans[span], spans[span + 1]), "an unseen change has no living entity");
    }
  }
  const fieldCount = hasFields ? 0 : layout.length;
  expect(seen.length === fieldCount * countRows(different), "earlier values do not fit their rows");
  for (const entities of [removed, shortLived]) {
    expect(
      (question === "removed" || entities.length === 0) && entities.every(isSimulationHandle),
      "an unseen removal has no entity",
    );
  }
  expect(shortLived.length <= MAX_SHORT_LIVED, "it has too many unseen removals");
}

function isSimulationHandle(handle: number): boolean {
  const entity = handle as Entity;
  return Number.isSafeInteger(handle) && generationOf(entity) >= 1 && !isTransient(entity);
}

function hashCursor(saved: CursorState): Hasher {
  const hasher = new Hasher().word(Number(saved.hasOverflowed)).word(Number(saved.isUnasked));
  for (
    const list of [saved.unknown, saved.different, saved.seen, saved.removed, saved.shortLived]
  ) {
    hasher.array(list);
  }
  return hasher;
}

function countUnseen({ question, unknown, different, removed, shortLived }: CursorState): number {
  if (question === "removed") return removed.length + shortLived.length;
  return countRows(unknown) + countRows(different);
}
