import type { ComponentType } from "../component/component.ts";

/** Converts between an instance that snapshots cannot copy and data that they can. */
export interface Codec<T = object, Data = unknown> {
  /**
   * Returns data that represents the value. It is copied immediately, so it may share objects with
   * the value.
   */
  encode(value: T): Data;
  /** Makes a new instance. The data may come from a file, so validate it. */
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
   * Converts data saved by an earlier version to the current form: a plain object of fields, or the
   * codec's data. Fields that it leaves out take their defaults.
   */
  migrate?(saved: unknown, version: number): unknown;
  /**
   * Returns a class's default field values, which fill in the fields that a save lacks. Without
   * this option they come from `new Type()`, if that works with no arguments.
   */
  defaults?(): object;
}
