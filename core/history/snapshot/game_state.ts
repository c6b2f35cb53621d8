/**
 * A game's **state** is all that a snapshot holds, as data that refers to types only by name. The
 * digest, `diff`, the save format and `restore` all work from it.
 *
 * **Spans** are ascending pairs of first row and end row. What belongs to some rows is **packed**:
 * listed for those rows alone, in order.
 *
 * @module
 */
import type { FieldKind } from "../../ecs/component/component.ts";
import type { ColumnArray } from "../../ecs/component/field.ts";
import type { Graph } from "../graph/graph.ts";
import type { ActionState } from "../../loop/input/seat.ts";
import type { ClockState } from "../../loop/time/game_clock.ts";

export interface FieldState {
  readonly name: string;
  readonly kind: FieldKind;
  readonly values: ColumnArray;
}

/** A component type that some simulation entity has. */
export interface ComponentState {
  readonly name: string;
  /** If so, its instances are among the graph's roots. */
  readonly isClass: boolean;
  /** The version of its columns. Those of classes are in the graph's shapes. */
  readonly version: number;
  readonly spans: Int32Array;
  readonly fields: readonly FieldState[];
}

export interface QueueState {
  readonly name: string;
  readonly batches: readonly {
    readonly tick: number;
    readonly frame: number;
    readonly count: number;
  }[];
}

/** For each event class, how many of the kept events are unread. */
export type CursorsState = readonly (readonly [name: string, unread: number])[];

export interface SystemState {
  readonly schedule: string;
  readonly name: string;
  readonly transient: boolean;
  /** Whether it is part of the simulation: not transient, and a step or the host has run it. */
  readonly simulated: boolean;
  readonly cursors: CursorsState;
  readonly intervals: readonly (readonly [period: number, elapsed: number])[];
  /** What `every` is keeping events for, if anything, by tick and by frame. */
  readonly tickHold: readonly [from: number, at: number] | null;
  readonly frameHold: readonly [from: number, at: number] | null;
}

export interface StateSetState {
  readonly name: string;
  readonly current: string;
  readonly previous: string | null;
  readonly next: string | null;
}

export interface SeatState {
  readonly actions: string;
  readonly seat: number;
  readonly states: readonly ActionState[];
}

/** The fields that each class had defaults for, which tells those added since. */
export type KnownFields = readonly (readonly [name: string, fields: readonly string[]])[];

export interface GameState {
  readonly fixedDelta: number;
  readonly clock: ClockState;
  readonly random: readonly number[];
  /** The entity table, packed, for every simulation row that was ever used. */
  readonly slots: Int32Array;
  /** The spans of the living entities. */
  readonly living: Int32Array;
  /** Pairs of child row and parent row, with siblings in order. */
  readonly parents: Int32Array;
  readonly owners: Int32Array;
  /** Columns and tags by name, and then classes by name. */
  readonly components: readonly ComponentState[];
  /** The `removeAfter` timers in firing order: row, index in `components`, due tick. */
  readonly timers: Float64Array;
  /** In the order that they were inserted. */
  readonly resources: readonly string[];
  readonly queues: readonly QueueState[];
  /** How many events the host has sent for the next step. */
  readonly sent: number;
  /** Its roots are the class components, the resources, the queued events and the sent ones. */
  readonly graph: Graph;
  readonly systems: readonly SystemState[];
  readonly hostCursors: CursorsState;
  readonly states: readonly StateSetState[];
  readonly seats: readonly SeatState[];
  /** Every registered class, which tells a resource that was removed from one not yet invented. */
  readonly knownClasses: readonly string[];
  /** Only in a file. */
  readonly knownFields?: KnownFields;
}

/** Where each group of the graph's roots starts. */
export interface RootIndex {
  /** By index in `components`. */
  readonly components: number[];
  readonly resources: number;
  /** By index in `queues`. */
  readonly queues: number[];
  readonly sent: number;
  readonly end: number;
}

export function indexRoots(
  state: Pick<GameState, "components" | "resources" | "queues" | "sent">,
): RootIndex {
  let next = 0;
  const take = (count: number): number => (next += count) - count;
  return {
    components: state.components.map(({ isClass, spans }) => take(isClass ? countRows(spans) : 0)),
    resources: take(state.resources.length),
    queues: state.queues.map((queue) => take(countEvents(queue.batches))),
    sent: take(state.sent),
    end: next,
  };
}

export function countRows(spans: Int32Array): number {
  let count = 0;
  for (let span = 0; span < spans.length; span += 2) count += spans[span + 1] - spans[span];
  return count;
}

export function listRows(spans: Int32Array): number[] {
  const rows: number[] = [];
  for (let span = 0; span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) rows.push(row);
  }
  return rows;
}

export function countEvents(batches: QueueState["batches"]): number {
  return batches.reduce((count, batch) => count + batch.count, 0);
}

/** Orders by name, the same in every locale. */
export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return a.name < b.name ? -1 : a.name > b.name ? 1 : 0;
}
