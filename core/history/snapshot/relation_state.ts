/**
 * A relation's **saved pairs** are one array: a source row and a target row for each pair, sorted by
 * source and then by target. They leave out presentation: the pairs of a transient relation, and
 * those whose source is a transient entity.
 *
 * @module
 */
import type { Store } from "../../ecs/component/store.ts";
import type { Row } from "../../ecs/entity/entity.ts";
import { Matches, SIMULATED, TRANSIENT } from "../../ecs/query/matches.ts";
import type { RelationStore } from "../../ecs/relation/relation_store.ts";
import { show } from "../../errors/checks.ts";
import type { Owners } from "../sections/section.ts";
import { simulatedRows } from "./packing.ts";

export interface RelationState {
  readonly name: string;
  readonly pairs: Int32Array;
}

/** The relations section's part of a state. Each relation's tag is among the components. */
export interface RelationsPart {
  /** The relations that have a pair, by name. It is absent if none has. */
  readonly relations?: readonly RelationState[];
}

export const NO_PAIRS: Int32Array = new Int32Array(0);

/** The pairs last captured from a relation, or restored to it. Snapshots share them until one changes. */
const knownPairs = new WeakMap<RelationStore, { version: number; saved: Int32Array }>();

export function capturePairs(relation: RelationStore): Int32Array {
  const { pairs: { version }, store } = relation;
  const known = knownPairs.get(relation);
  if (known?.version === version) return known.saved;
  const saved = listPairs(relation, simulatedRows(store.members).rows(false));
  knownPairs.set(relation, { version, saved });
  return saved;
}

/** Replaces the simulation's pairs. The components section restores the relation's tag. */
export function restorePairs(relation: RelationStore, saved: Int32Array): void {
  const { pairs } = relation;
  const known = knownPairs.get(relation);
  if (known?.version === pairs.version && known.saved === saved) return;
  const kept = presentationPairs(relation);
  pairs.clear();
  for (const list of [saved, kept]) {
    for (let at = 0; at < list.length; at += 2) pairs.add(list[at], list[at + 1]);
  }
  knownPairs.set(relation, { version: pairs.version, saved });
}

/**
 * Throws unless a store can take what was saved under its name. `saved` is empty if that was not a
 * relation.
 */
export function checkPairsFit(name: string, saved: Int32Array, store: Store): void {
  const relation = store.layout?.relation;
  if (store.transient) return;
  if (saved.length > 0 !== (relation !== undefined)) {
    throw new Error(
      `its ${show(name)} is ${relation ? "not " : ""}a relation, unlike this game's. ` +
        "Give this game's a new name, and define a transient tag of the old one",
    );
  }
  for (let at = 2; relation?.exclusive && at < saved.length; at += 2) {
    if (saved[at] !== saved[at - 2]) continue;
    throw new Error(
      `it has an entity with several ${name} targets, but this game's ${name} is exclusive`,
    );
  }
}

/**
 * Before a restore, removes the presentation's pairs with an end that the restore will remove. A
 * source that depends on such a target is despawned. Observers must be silenced.
 */
export function dropOrphanedPairs(
  { relations, entities, changes }: Owners<"relations" | "entities" | "changes">,
  isRemoved: (row: Row) => boolean,
): void {
  for (const relation of relations.all) {
    const list = presentationPairs(relation);
    for (let at = 0; at < list.length; at += 2) {
      const source = list[at] as Row;
      const target = list[at + 1] as Row;
      if (!isRemoved(source) && !isRemoved(target)) continue;
      relation.unlink(relation.pairs.find(source, target));
      if (relation.despawnsSources) changes.despawn(entities.at(source));
    }
  }
}

function presentationPairs(relation: RelationStore): Int32Array {
  const { members, transient } = relation.store;
  const sources = new Matches([members], [], transient ? SIMULATED | TRANSIENT : TRANSIENT);
  return listPairs(relation, sources.refresh().rows(false));
}

function listPairs({ pairs }: RelationStore, sources: readonly number[]): Int32Array {
  if (sources.length === 0) return NO_PAIRS;
  const list = new Int32Array(2 * pairs.size);
  let length = 0;
  for (const source of sources) {
    const count = pairs.listTargets(source);
    for (let index = 0; index < count; index++) {
      list[length++] = source;
      list[length++] = pairs.listed[index];
    }
  }
  return length === list.length ? list : list.slice(0, length);
}
