import { checkName, checkOptions, show } from "../../errors/checks.ts";
import type { ColumnPart, ColumnShape, ColumnType, Fields, FieldValues, Tag } from "./component.ts";
import { encodeField, type Field, FIELD_KINDS } from "./field.ts";
import { Layout, layoutOf, ValuesPart } from "./layout.ts";

/** Options for {@linkcode tag}. */
export interface TagOptions {
  /** Marks it as presentation, which fixed-step queries do not see. */
  readonly transient?: boolean;
}

/** Options for {@linkcode columns}. */
export interface ColumnOptions<F, M> extends TagOptions {
  /** What a field holds when a part leaves it out. By default 0, false or `NO_ENTITY`. */
  readonly defaults?: Partial<FieldValues<F>>;
  /** Methods and accessors for its views, in which `this` is the view. */
  readonly methods?: M & ThisType<FieldValues<F> & M>;
  /**
   * Fields that hold presentation data, in a component that is otherwise simulation state. Digests,
   * snapshots and saves leave them out, so the game's rules must not read them.
   */
  readonly transientFields?: readonly (keyof F & string)[];
}

/** What a prefab can be made of. A part also sets the prefab's defaults for its fields. */
export type PrefabMember = Tag | ColumnShape<object> | ColumnPart<object>;

/** The fields of all of a prefab's members, or all of their methods. */
export type Joined<Members, Key extends "fields" | "methods"> = Members extends
  readonly [infer First, ...infer Rest] ?
    & (First extends ColumnShape<unknown, unknown> ? First[Key]
      : First extends ColumnPart<unknown, unknown> ? First["type"][Key]
      : unknown)
    & Joined<Rest, Key>
  : object;

/**
 * Defines a component that holds no data.
 *
 * ```ts
 * import { Game, tag } from "@basalt/core";
 * import { assert } from "@std/assert";
 *
 * const Enemy = tag("Enemy");
 * const { world } = Game.boot();
 * assert(world.has(world.spawn([Enemy]), Enemy));
 * ```
 */
export function tag(name: string, options: TagOptions = {}): Tag {
  checkName("define a tag", name);
  checkOptions(`define ${name}`, options, ["transient"]);
  const transient = options.transient ?? false;
  return new Layout({
    kind: "tag",
    name,
    transient,
    fields: [],
    defaults: [],
    methods: {},
    members: [],
  })
    .type as Tag;
}

/**
 * Defines a component that is stored as one typed array for each field.
 *
 * ```ts
 * import { columns, Game } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const Fuel = columns("Fuel", { litres: "f64", leaking: "bool" }, {
 *   defaults: { litres: 40 },
 *   methods: {
 *     burn(litres: number) {
 *       this.litres -= litres;
 *     },
 *   },
 * });
 * const { world } = Game.boot();
 * const car = world.spawn([Fuel({ leaking: true })]);
 * world.get(car, Fuel).burn(5);
 * assertEquals(world.copy(car, Fuel), { litres: 35, leaking: true });
 * ```
 */
export function columns<const F extends Fields, M extends object = object>(
  name: string,
  fields: F,
  options: ColumnOptions<NoInfer<F>, M> = {},
): ColumnType<F, M> {
  checkName("define columns", name);
  checkOptions(`define ${name}`, options, ["defaults", "methods", "transient", "transientFields"]);
  if (typeof fields !== "object" || fields === null || Array.isArray(fields)) {
    throw new TypeError(
      `Cannot define ${name}: expected fields such as { x: "f64" }, but got ${show(fields)}`,
    );
  }
  const { methods = {}, transient = false, transientFields = [] } = options;
  checkTransientFields(name, fields, transientFields);
  const list = Object.entries(fields).map(([field, kind]) =>
    defineField(name, field, kind, transientFields.includes(field))
  );
  const given: Record<string, unknown> = options.defaults ?? {};
  for (const field in given) {
    if (Object.hasOwn(fields, field)) continue;
    throw new TypeError(
      `Cannot define ${name}: there is a default for ${show(field)}, but no such field`,
    );
  }
  for (const method of Object.keys(methods)) {
    if (!Object.hasOwn(fields, method)) continue;
    throw new TypeError(`Cannot define ${name}: ${show(method)} is both a field and a method`);
  }
  const defaults = list.map((field) =>
    Object.hasOwn(given, field.name) ? encodeField(name, field, given[field.name]) : 0
  );
  return new Layout({
    kind: "columns",
    name,
    transient,
    fields: list,
    defaults,
    methods,
    members: [],
  })
    .type as unknown as ColumnType<F, M>;
}

function checkTransientFields(owner: string, fields: Fields, names: readonly string[]): void {
  if (!Array.isArray(names)) {
    throw new TypeError(
      `Cannot define ${owner}: transientFields must be a list of field names, but is ${
        show(names)
      }`,
    );
  }
  for (const name of names) {
    if (Object.hasOwn(fields, name)) continue;
    throw new TypeError(
      `Cannot define ${owner}: transientFields has ${show(name)}, but there is no such field`,
    );
  }
}

function defineField(owner: string, name: string, kind: Field["kind"], transient: boolean): Field {
  // Views keep their own state under names that start with $.
  if (!/^\p{L}/u.test(name)) {
    throw new TypeError(`Cannot define ${owner}: the field ${show(name)} must start with a letter`);
  }
  if (!Object.hasOwn(FIELD_KINDS, kind)) {
    throw new TypeError(
      `Cannot define ${owner}: ${name} has the kind ${show(kind)}. ` +
        `The kinds are ${Object.keys(FIELD_KINDS).join(", ")}`,
    );
  }
  return { name, kind, transient, ...FIELD_KINDS[kind] };
}

/**
 * Defines a kind of entity: a tag, combined with the columns of its members. Adding it adds them
 * all, and removing it removes them all. An entity that loses a member also loses the prefab's tag.
 *
 * ```ts
 * import { columns, Game, prefab } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const Height = columns("Height", { y: "f64" }), Load = columns("Load", { kilos: "u16" });
 * const Crate = prefab("Crate", Height, Load({ kilos: 20 }));
 * const { world } = Game.boot();
 * const crate = world.spawn([Crate({ y: 2 })]);
 * assertEquals(world.copy(crate, Crate), { y: 2, kilos: 20 });
 * assertEquals(world.get(crate, Height).y, 2);
 * ```
 */
export function prefab<const Members extends readonly PrefabMember[]>(
  name: string,
  ...members: Members
): ColumnType<Joined<Members, "fields">, Joined<Members, "methods">> {
  checkName("define a prefab", name);
  const layouts: Layout[] = [];
  const fields: Field[] = [];
  const defaults: number[] = [];
  const methods = {};
  const owners = new Map<string, string>();
  for (const member of members) {
    const layout = member instanceof ValuesPart ? member.layout : layoutOf(member);
    if (!layout) {
      throw new TypeError(
        `Cannot define ${name}: ${show(member)} is not a tag, a column component or a prefab. ` +
          "Add class components in a bundle function",
      );
    }
    if (layout.relation) {
      throw new TypeError(
        `Cannot define ${name}: ${layout.name} is a relation. Add its pairs in a bundle function`,
      );
    }
    if (layout.transient) {
      throw new TypeError(
        `Cannot define ${name}: ${layout.name} is transient, and a prefab is not`,
      );
    }
    for (
      const key of [...layout.fields.map((field) => field.name), ...Object.keys(layout.methods)]
    ) {
      if (owners.has(key)) {
        throw new TypeError(
          `Cannot define ${name}: ${owners.get(key)} and ${layout.name} both have ${
            show(key)
          }. Rename one`,
        );
      }
      owners.set(key, layout.name);
    }
    layouts.push(layout);
    fields.push(...layout.fields);
    defaults.push(...(member instanceof ValuesPart ? member.values : layout.defaults));
    Object.defineProperties(methods, Object.getOwnPropertyDescriptors(layout.methods));
  }
  return new Layout({
    kind: "prefab",
    name,
    transient: false,
    fields,
    defaults,
    methods,
    members: layouts,
  })
    .type as unknown as ColumnType<Joined<Members, "fields">, Joined<Members, "methods">>;
}
