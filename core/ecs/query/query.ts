/**
 * A **query** is the set of entities that have some components and lack others. Its order is that
 * of the rows, so it depends on the present state alone. The world caches each query, and
 * recomputes its matches only after one of its components was added or removed somewhere.
 *
 * Any change is allowed during iteration. Structural changes are deferred until the system returns.
 * Outside a system, they are deferred until the outermost `each`, `eachUntil` or `spans` returns.
 *
 * @module
 */
import type { ComponentType } from "../component/component.ts";
import type { Entity, Row } from "../entity/entity.ts";

/** The entities that match, with `V` as the values that `each` passes to its callback. */
export interface Query<V extends readonly unknown[] = readonly unknown[]> {
  /**
   * Narrows it to entities that also have all of `types`, without passing their values to `each`.
   */
  having(...types: ComponentType[]): Query<V>;
  /** Narrows it to entities that have none of `types`. */
  without(...types: ComponentType[]): Query<V>;
  /**
   * Narrows it to entities whose component of a tracked type is new, or has another value, since
   * this system last asked. The answer stays the same for the rest of the system's run. Outside a
   * system, each call gives what the host has not seen.
   */
  changed(type: ComponentType): Query<V>;
  /** Like `changed`, but only for entities that have gained the component. */
  added(type: ComponentType): Query<V>;
  /** Narrows it to simulation entities, as every query is during a fixed step. */
  simulated(): Query<V>;
  /** Narrows it to transient entities. During a fixed step, such a query matches nothing. */
  transient(): Query<V>;

  /** Calls `visit` for each match. Do not keep a view: it is reused for the next entity. */
  each(visit: (entity: Entity, ...values: V) => void): void;
  /** Like `each`, but stops at the first entity for which `visit` returns true, and returns it. */
  eachUntil(visit: (entity: Entity, ...values: V) => boolean | void): Entity | undefined;
  /**
   * The matching rows, in ascending order. The query owns the list, which is valid until structural
   * changes apply.
   */
  rows(): readonly Row[];
  /**
   * Calls `visit` for each range of consecutive rows, from `start` up to but not including `end`.
   */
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
