import * as v from "valibot";
import type { Class, FieldKind } from "../../ecs/component/component.ts";
import { FIELD_KINDS } from "../../ecs/component/field.ts";
import { instanceAt, type Store } from "../../ecs/component/store.ts";
import { shownName } from "../../ecs/registry/type_registry.ts";
import { show } from "../../errors/checks.ts";
import { expect } from "../save/body.ts";
import { areDistinct, expectDistinct } from "../save/check_graph.ts";
import { column, counting, ints, text } from "../save/schemas.ts";
import {
  completePrefab,
  convertFields,
  findStore,
  restoreColumns,
} from "../snapshot/column_restore.ts";
import { captureComponent, type ComponentState } from "../snapshot/component_state.ts";
import { isDistinct, noteInstances } from "../snapshot/distinct.ts";
import { NO_SPANS, setSimulatedRows, simulatedRows } from "../snapshot/packing.ts";
import type { RelationsPart } from "../snapshot/relation_state.ts";
import { type RootGroup, savedName } from "../snapshot/roots.ts";
import { checkSpans, countRows, covers, listRows } from "../snapshot/spans.ts";
import type { EntitiesPart } from "./entities.ts";
import { byName, type Owners, type RestoreContext, type StateSection } from "./section.ts";

/** Its roots are the instances of the class components. */
export interface ComponentsPart {
  /** Columns and tags by name, and then classes by name. */
  readonly components: readonly ComponentState[];
}

type Uses =
  | "stores"
  | "registry"
  | "entities"
  | "labels"
  | "kernelMemory"
  | "removalTimers"
  | "relations";

const fieldKind = v.picklist(Object.keys(FIELD_KINDS) as FieldKind[]);

export const componentsSection: StateSection<ComponentsPart, Uses, EntitiesPart & RelationsPart> = {
  schema: () => ({
    components: v.array(v.object({
      name: text,
      isClass: v.boolean(),
      version: counting,
      spans: ints,
      fields: v.array(v.object({ name: text, kind: fieldKind, values: column })),
    })),
  }),

  capture: (owners, { roots, stores }) => ({
    components: storesInUse(owners).map(({ store, name }) => {
      const component = captureComponent(owners.registry, store, name);
      const { spans } = component;
      stores.push(store);
      if (store.isClass) {
        roots.add(rootGroupOf(owners, store, spans), (list) => listInstances(store, spans, list));
      }
      return component;
    }),
  }),

  check({ components, living }, roots) {
    for (const component of components) checkComponent(component, living);
    for (const { name, isClass, spans } of components) {
      if (isClass) roots.expect(countRows(spans), name);
    }
    expectDistinct(components.map(({ name, isClass }) => `${isClass} ${name}`));
  },

  prepareRestore(owners, state, context) {
    const { components } = state;
    const { stores: targets, capturedStores } = context;
    findTargets(owners, state, context);
    const writes = components.map((saved, index) =>
      prepareComponent(owners, saved, targets[index], context)
    );
    return () => {
      const written = new Set(targets);
      for (const store of owners.stores.all) {
        if (!store.transient && !written.has(store)) setRows(store, NO_SPANS);
      }
      for (const write of writes) write();
      targets.forEach((store, index) => {
        if (store !== capturedStores[index] && !store.isClass) completePrefab(store);
      });
      owners.kernelMemory.openIfLarge();
    };
  },
};

/**
 * The stores with a simulation entity in them, in an order that does not depend on when they were
 * created.
 */
function storesInUse({ stores, registry }: Owners<Uses>): { store: Store; name: string }[] {
  const used = stores.all
    .filter((store) => !store.transient && simulatedRows(store.members).count > 0)
    .map((store) => ({
      store,
      name: store.layout?.name ?? savedName(registry, store.type as Class),
    }))
    .sort((a, b) => Number(a.store.isClass) - Number(b.store.isClass) || byName(a, b));
  used.forEach(({ store, name }, index) => {
    if (store.isClass || name !== used[index - 1]?.name) return;
    throw new Error(
      `two tags, prefabs or column components are both named ${shownName(name)}. Rename one`,
    );
  });
  return used;
}

function rootGroupOf(
  { labels, entities }: Owners<Uses>,
  store: Store,
  spans: Int32Array,
): RootGroup {
  return {
    describe: (index) => ` of ${labels.of(entities.at(listRows(spans)[index]))}`,
    isDistinct: isDistinct(store),
    onCaptured(graph, start, end) {
      if (!isDistinct(store)) noteInstances(store, graph, start, end);
    },
  };
}

function listInstances({ pages }: Store, spans: Int32Array, list: unknown[]): void {
  for (let span = 0; span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) list.push(instanceAt(pages, row));
  }
}

/** Fills in `context.stores`. */
function findTargets(
  owners: Owners<Uses>,
  { components, relations = [] }: ComponentsPart & RelationsPart,
  { stores: targets, capturedStores, resolver }: RestoreContext,
): void {
  // Plain columns first, so that a prefab's members are found by their own saved fields.
  for (const withFields of [true, false]) {
    components.forEach((saved, index) => {
      if (saved.fields.length > 0 !== withFields) return;
      const isRelation = relations.some(({ name }) => name === saved.name);
      targets[index] = saved.isClass
        ? owners.stores.of(resolver.registrationOf(saved.name).type)
        : findStore(owners, saved, capturedStores[index], isRelation);
    });
  }
}

function prepareComponent(
  { registry }: Owners<Uses>,
  saved: ComponentState,
  store: Store,
  { roots }: RestoreContext,
): () => void {
  const count = saved.isClass ? countRows(saved.spans) : 0;
  const start = roots.skip(count);
  if (store.transient) return () => {};
  if (!saved.isClass) {
    const packed = convertFields(registry, saved, store);
    return () => restoreColumns(store, saved.spans, packed);
  }
  return () => {
    restoreInstances(store, saved.spans, roots.all, start);
    noteInstances(store, roots.graph, start, start + count);
  };
}

/** Sets which simulation rows have a component, and releases the instances of those that lose it. */
function setRows(store: Store, spans: Int32Array): void {
  if (store.isClass) {
    const { spans: old, spansLength } = simulatedRows(store.members);
    for (let span = 0; span < spansLength; span += 2) {
      store.clearInstances(old[span], old[span + 1]);
    }
  }
  setSimulatedRows(store.members, spans);
}

function restoreInstances(
  store: Store,
  spans: Int32Array,
  roots: readonly object[],
  next: number,
): void {
  setRows(store, spans);
  for (let span = 0; span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) store.setInstance(row, roots[next++]);
  }
}

function checkComponent(
  { name, isClass, spans, fields }: ComponentState,
  living: Int32Array,
): void {
  checkSpans(spans);
  let isOnLiving = spans.length > 0;
  for (let span = 0; span < spans.length; span += 2) {
    isOnLiving &&= covers(living, spans[span], spans[span + 1]);
  }
  expect(isOnLiving, `the component ${show(name)} is on no living entity`);
  const count = countRows(spans);
  expect(
    areDistinct(fields.map((field) => field.name)) &&
      fields.every(({ kind, values }) =>
        !isClass && values instanceof FIELD_KINDS[kind].Array && values.length === count
      ),
    `the columns of ${show(name)} do not fit its entities`,
  );
}
