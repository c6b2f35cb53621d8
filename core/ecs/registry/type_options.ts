import type { ComponentType } from "../component/component.ts";

/** Turns an instance that snapshots cannot walk into data that they can, and back. */
export interface Codec<T = object, Data = unknown> {
  /** Gives data that stands for the value. It is copied at once, so it may be the value's own. */
  encode(value: T): Data;
  /** Makes a new instance. The data may come from a file, so check what could do harm. */
  decode(data: Data): T;
}

/** A type, with what snapshots and saves should know of it. */
export interface TypeOptions {
  /** The class, column component, tag or prefab. */
  readonly type: ComponentType;
  /** Marks a class as presentation, as `static readonly transient = true` does. */
  readonly transient?: boolean;
  /** How to capture a class that has `#private` fields, functions or native handles. */
  readonly codec?: Codec;
  /** The version of its saved form. It is 1 unless given; raise it along with `migrate`. */
  readonly version?: number;
  /**
   * Turns what an earlier version saved into what this one would have: a plain object of fields, or
   * the codec's data. Fields that it leaves out take their defaults.
   */
  migrate?(saved: unknown, version: number): unknown;
  /**
   * Gives a class's fields with their defaults, for those that a save lacks. Without it they come
   * from `new Type()`, if that works with no arguments.
   */
  defaults?(): object;
}
