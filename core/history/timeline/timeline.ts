/**
 * A **timeline** is a game's recent past. It is kept as **keyframes**, which are snapshots, and a log
 * of what the host gave each step. Any other tick is reached by restoring the keyframe before it and
 * **rerunning** the steps from there.
 *
 * @module
 */
import type { Class, ComponentType } from "../../ecs/component/component.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import type { World } from "../../game/world.ts";
import type { Difference, DiffOptions } from "../snapshot/diff.ts";

/** Options for `game.keepHistory`. */
export interface HistoryOptions {
  /** How many game seconds to keep. By default 60. */
  readonly seconds?: number;
  /** The most memory to use. Less of the past is kept if it does not fit. By default 128 MiB. */
  readonly maxBytes?: number;
}

/** Options for `game.openTimeline`. */
export interface OpenTimelineOptions {
  /** Whether to refuse a recording that diverges. By default true. Turn it off for changed rules. */
  readonly check?: boolean;
  /** The most memory to use. A long recording gets fewer snapshots. By default 128 MiB. */
  readonly maxBytes?: number;
}

/** A field's name, or the path to a nested one, such as `["items", 2, "count"]`. */
export type FieldPath = string | readonly (string | number)[];

/** Some ticks, including both ends. */
export interface TickRange {
  /** The first tick. */
  readonly from?: number;
  /** The last tick. */
  readonly to?: number;
}

/** One change to a field, a component or a resource. */
export interface Change {
  /** The tick of the step that made it. For a change between steps, that of the step before. */
  readonly tick: number;
  /** The system's name, or a description such as `"an edit"`, `"the host"` or `"despawnAfter"`. */
  readonly system: string;
  /** The old value. An object is a plain copy, and what was absent is `undefined`. */
  readonly before: unknown;
  /** The new value, in the same form. */
  readonly after: unknown;
}

/**
 * A game's recent past. Call its methods between frames.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot();
 * const timeline = game.keepHistory({ seconds: 10 });
 * game.step(100);
 * timeline.seek(40);
 * assertEquals([game.world.tick, timeline.lastTick], [40, 100]);
 * ```
 */
export interface Timeline {
  /** The oldest tick that is kept. */
  readonly firstTick: number;
  /** The newest tick that is kept. It is ahead of the game's after a seek backwards. */
  readonly lastTick: number;
  /** An estimate of the memory that it uses. */
  readonly bytes: number;
  /** Why it has stopped, if it has. */
  readonly stopReason: string | undefined;
  /**
   * Takes the game to a kept tick. Watchers hear one jump. Paused frames keep the later ticks, and
   * a step or an edit drops them. If it throws, the game is as it was.
   */
  seek(tick: number): void;
  /** The last change to a component or its field, at or before the present tick. */
  lastChange(entity: Entity, type: ComponentType, field?: FieldPath): Change | undefined;
  /** The last change to a resource or its field, at or before the present tick. */
  lastChange(resource: Class, field?: FieldPath): Change | undefined;
  /** How the present differs from the tick before. It is empty at the first tick. */
  diff(options?: DiffOptions): Difference[];
  /**
   * Calls `read` at each kept tick in the range, and returns the results, with NaN for `undefined`.
   * The range is clipped to the kept ticks. It throws if `read` changes the world, returns anything
   * else, or never returns a number.
   */
  sample(read: (world: World) => number | undefined, range?: TickRange): Float64Array;
  /** Sets a component's field to a number, a string, a boolean or null, as part of the history. */
  edit(entity: Entity, type: ComponentType, field: FieldPath, value: unknown): void;
  /** Sets a resource's field in the same way. */
  edit(resource: Class, field: FieldPath, value: unknown): void;
  /**
   * After a frame has thrown in a step, goes back to the start of that step, with its input and sent
   * events still to come. Returns false if there is no such step.
   */
  undoFailedStep(): boolean;
  /**
   * A recording of some kept ticks, for `game.replay`. A recording cannot hold an edit or a direct
   * write, so by default it starts after the last one, and it throws if `from` is before one.
   */
  recording(range?: TickRange): Uint8Array<ArrayBuffer>;
  /** Stops keeping history, and frees its memory. */
  stop(): void;
}
