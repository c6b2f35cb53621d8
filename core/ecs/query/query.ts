/**
 * A **query** is the set of entities that have some components and lack others. Its order is that
 * of the rows, so it depends on the present state alone. The world keeps each query, and works out
 * its matches again only after one of its components was added or removed somewhere.
 *
 * Any change is allowed during iteration: structural ones wait until the system returns, or outside
 * a system until the outermost `each`, `eachUntil` or `spans` does.
 *
 * @module
 */
import type { ComponentType } from "../component/component.ts";
import type { Entity, Row } from "../entity/entity.ts";

/** The entities that match, with `V` as the values that `each` hands out. */
export interface Query<V extends readonly unknown[] = readonly unknown[]> {
  /** Narrows it to entities that also have all of `types`, without handing out their values. */
  having(...types: ComponentType[]): Query<V>;
  /** Narrows it to entities that have none of `types`. */
  without(...types: ComponentType[]): Query<V>;
  /** Narrows it to simulation entities, as every query is during a fixed step. */
  simulated(): Query<V>;
  /** Narrows it to transient entities. During a fixed step that leaves none. */
  transient(): Query<V>;

  /** Calls `visit` for each match. Views are borrowed: they move on to the next entity. */
  each(visit: (entity: Entity, ...values: V) => void): void;
  /** Like `each`, but stops at the first entity for which `visit` returns true, and gives it. */
  eachUntil(visit: (entity: Entity, ...values: V) => boolean | void): Entity | undefined;
  /** The matching rows, ascending. The list is the query's own, and is good until changes apply. */
  rows(): readonly Row[];
  /** Calls `visit` for each run of adjoining rows, from `start` up to but not including `end`. */
  spans(visit: (start: Row, end: Row) => void): void;

  /** How many entities match. */
  count(): number;
  /** Whether the entity in `row` matches. */
  includes(row: Row): boolean;
  /** The match with the lowest row, if there is one. */
  first(): Entity | undefined;
  /** The only match. Throws if there is none, or more than one. */
  single(): Entity;
  /** The matches, in a new array. */
  entities(): Entity[];
}
