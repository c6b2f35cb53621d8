/**
 * A **component** is data on an entity, and comes in three kinds:
 *
 * - an instance of any **class**, stored as it is;
 * - a **tag**, which holds nothing;
 * - **columns**: one typed array for each field, indexed by row.
 *
 * A **prefab** is a tag combined with some columns, and a **relation** is a tag that also has
 * targets. A **part** is a component ready to be added, and a **bundle** is a list of parts.
 * Component types hold no data, so any number of worlds share them.
 *
 * @module
 */
import type { Entity, Row } from "../entity/entity.ts";

/** How a column stores its field. */
export type FieldKind = "f64" | "f32" | "i32" | "u32" | "u16" | "u8" | "bool" | "entity";

/** The fields of a column component, by name. */
export type Fields = { readonly [field: string]: FieldKind };

/** One row's fields, as a plain object. */
export type FieldValues<F> = {
  -readonly [K in keyof F]: F[K] extends "bool" ? boolean : F[K] extends "entity" ? Entity : number;
};

/** One field of every entity. Only a `Row` indexes it; a `bool` column holds 0 or 1. */
export interface Column<T = number> {
  /** The value of the entity in a row. It means nothing for an entity without the component. */
  [row: Row]: T;
}

/** A component's columns in one world, by field name. */
export type Columns<F> = {
  readonly [K in keyof F]: Column<F[K] extends "entity" ? Entity : number>;
};

/**
 * A class whose instances serve as components, resources or events. A subclass is a type of its own.
 * With `static readonly transient = true` it is presentation, not part of the simulation.
 */
export type Class<T extends object = object> = abstract new (...args: never[]) => T;

/** A component that holds no data. The tag itself is its part. */
export interface Tag {
  /** Distinguishes a tag from the other kinds. */
  readonly kind: "tag";
  /** The name used in errors, tools and saves. */
  readonly name: string;
}

/** The description of a column component or a prefab, without the function that makes its parts. */
export interface ColumnShape<F = Fields, M = object> {
  /** Distinguishes it from the other kinds. */
  readonly kind: "columns" | "prefab";
  /** The name used in errors, tools and saves. */
  readonly name: string;
  /** The kind of each field. */
  readonly fields: F;
  /** The methods and accessors that its views have. */
  readonly methods: M;
}

/** The values of a column component or a prefab, ready to be added. It can be used many times. */
export interface ColumnPart<F = Fields, M = object> {
  /** The component that it adds. */
  readonly type: ColumnShape<F, M>;
}

/**
 * A column component or a prefab. Call it to make a part. Used as a part itself, it adds the
 * default values.
 */
export interface ColumnType<F = Fields, M = object> extends ColumnShape<F, M> {
  /** Makes a part. Fields that are left out take their defaults. */
  (values?: Partial<FieldValues<F>>): ColumnPart<F, M>;
}

/** A relation to one target. Pass it to `spawn`, `add`, `remove` or `has`. */
export interface Pair {
  /** The relation. */
  readonly type: Relation;
  /** The entity that it refers to. */
  readonly target: Entity;
}

/** A kind of link from one entity to another. In a query, it matches the entities with a target. */
export interface Relation {
  /** Distinguishes a relation from the other kinds of component. */
  readonly kind: "relation";
  /** The name used in errors, tools and saves. */
  readonly name: string;
  /** Whether a source can have only one target. */
  readonly exclusive: boolean;
  /** What happens to a source when one of its targets is despawned. */
  readonly onTargetDespawn: "remove" | "despawn";
  /** Only here so that passing a relation as a part, without a target, does not compile. */
  readonly prototype: unknown;
  /** Makes a pair. */
  (target: Entity): Pair;
}

/** Any kind of component type. */
export type ComponentType = Class | Tag | ColumnShape<object> | Relation;

/**
 * What `get` and `each` provide for a type: the instance, a view of the row, or `true` for a tag or
 * a relation.
 */
export type ValueOf<C> = C extends ColumnShape<infer F, infer M> ? FieldValues<F> & M
  : C extends Class<infer T> ? T
  : true;

/** The values of several component types, in order. */
export type ValuesOf<C extends readonly unknown[]> = { -readonly [K in keyof C]: ValueOf<C[K]> };

/** What `copy` returns for a column component or a prefab: its fields, as a plain object. */
export type DataOf<C> = C extends ColumnShape<infer F, unknown> ? FieldValues<F> : never;

/** A class instance, a tag, a column type or its part, a pair, or a bundle of any of these. */
export type Part =
  | (object & {
    /** Only a class has this property, so passing a class as a part does not compile. */
    readonly prototype?: "Pass an instance of the class, as in new Health()";
    /** Only an array has this property, so an array must match `Part[]` instead. */
    readonly [Symbol.unscopables]?: never;
  })
  | readonly Part[];

/** A list of parts. Write a bundle as a plain function that returns one; they may nest. */
export type Bundle = readonly Part[];
