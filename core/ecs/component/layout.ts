import { show } from "../../errors/checks.ts";
import { reserveClass } from "../registry/user_class.ts";
import type { ColumnPart, ColumnShape, ColumnType, Fields, Relation, Tag } from "./component.ts";
import { encodeField, type Field } from "./field.ts";
import { generatePartMaker } from "./generated_code.ts";

export interface Definition {
  readonly kind: "tag" | "columns" | "prefab";
  readonly name: string;
  readonly transient: boolean;
  readonly fields: readonly Field[];
  readonly defaults: readonly number[];
  readonly methods: object;
  /** A prefab's tags and column components. Its fields are theirs, joined in this order. */
  readonly members: readonly Layout[];
  /** Makes the object that users hold, for the tag that marks a relation's sources. */
  readonly makeRelation?: (layout: Layout) => Relation;
}

const layouts = new WeakMap<object, Layout>();
const byName = new Map<string, WeakRef<Layout>[]>();
let layoutCount = 0;

/**
 * Identifies the latest hot reload of a game's modules, on a page that `@basalt/dev` serves. It is
 * unset anywhere else, and while that page loads its packages.
 */
function currentCodeRun(): unknown {
  return Reflect.get(globalThis, Symbol.for("basalt.codeRun"));
}

/** The internal description of a tag, a column component or a prefab. */
export class Layout implements Definition {
  /** Indexes each world's table of stores. It has no meaning outside this process. */
  readonly id: number = layoutCount++;
  readonly kind: Definition["kind"];
  readonly name: string;
  readonly transient: boolean;
  readonly fields: readonly Field[];
  readonly defaults: readonly number[];
  readonly methods: object;
  readonly members: readonly Layout[];
  /**
   * The indices in `fields` that snapshots save under this name. A prefab's fields are saved under
   * the names of its members.
   */
  readonly savedIndices: readonly number[];
  /** The indices of a column component's transient fields. */
  readonly transientIndices: readonly number[];
  /** The object that users hold. */
  readonly type: Tag | ColumnType | Relation;
  /** The same object, if it is a relation. */
  readonly relation: Relation | undefined;
  readonly #codeRun = currentCodeRun();

  constructor(definition: Definition) {
    this.kind = definition.kind;
    this.name = definition.name;
    this.transient = definition.transient;
    this.fields = definition.fields;
    // The fraction makes every such list an array of doubles, so that code reading them stays fast.
    this.defaults = [0.5, ...definition.defaults].slice(1);
    this.methods = definition.methods;
    this.members = definition.members;
    const own = this.kind === "columns" ? [...this.fields.keys()] : [];
    this.savedIndices = own.filter((index) => !this.fields[index].transient);
    this.transientIndices = own.filter((index) => this.fields[index].transient);
    this.relation = definition.makeRelation?.(this);
    this.type = this.relation ?? (this.kind === "tag" ? new TagPart(this) : this.#makeColumnType());
    layouts.set(this.type, this);
    const sameName = (byName.get(this.name) ?? []).filter((reference) => reference.deref());
    byName.set(this.name, [...sameName, new WeakRef(this)]);
  }

  /** Whether the code that defined it has been replaced by a hot reload. */
  get isOutdated(): boolean {
    return this.#codeRun !== undefined && this.#codeRun !== currentCodeRun();
  }

  /** The defaults, overlaid with `values`, in field order. */
  #encode(values: Record<string, unknown>): number[] {
    if (typeof values !== "object" || values === null) {
      throw new TypeError(
        `Cannot make ${this.name}: expected an object of fields, but got ${show(values)}`,
      );
    }
    const encoded = this.defaults.slice();
    for (const name in values) {
      const index = this.fields.findIndex((field) => field.name === name);
      if (index < 0) this.#refuseField(name);
      encoded[index] = this.#encodeAt(index, values[name]);
    }
    return encoded;
  }

  #encodeAt(index: number, value: unknown): number {
    if (value === undefined) return this.defaults[index];
    return encodeField(this.name, this.fields[index], value);
  }

  #refuseField(name: string): never {
    const names = this.fields.map((field) => field.name);
    const cause = name.startsWith("$")
      ? "a view is not a plain object. Pass world.copy(entity, type) instead"
      : `it has no field ${show(name)}. Its fields are ${names.join(", ")}`;
    const advice = "from" in this.type ? `. ${this.name}.from takes more` : "";
    throw new TypeError(`Cannot make ${this.name}: ${cause}${advice}`);
  }

  #makeColumnType(): ColumnType {
    const plain = (values?: Record<string, unknown>): ValuesPart =>
      new ValuesPart(this, values === undefined ? this.defaults : this.#encode(values));
    const check = (index: number, value: unknown): number => this.#encodeAt(index, value);
    const make = generatePartMaker<Layout, ValuesPart>(this, ValuesPart, check, plain) ?? plain;
    const fields: Fields = Object.fromEntries(this.fields.map(({ name, kind }) => [name, kind]));
    const shape = { kind: this.kind, fields: Object.freeze(fields), methods: this.methods };
    return Object.assign(
      Object.defineProperty(make, "name", { value: this.name }),
      shape,
    ) as ColumnType;
  }
}

export class TagPart implements Tag {
  readonly kind = "tag";
  readonly name: string;

  constructor(readonly layout: Layout) {
    this.name = layout.name;
  }
}

export class ValuesPart implements ColumnPart {
  // These use `declare` because a class field is first set to undefined, which is slow when
  // thousands of parts are made.
  declare readonly layout: Layout;
  declare readonly values: readonly number[];

  constructor(layout: Layout, values: readonly number[]) {
    this.layout = layout;
    this.values = values;
  }

  get type(): ColumnShape {
    return this.layout.type as ColumnShape;
  }
}

reserveClass(TagPart, "It is a tag");
reserveClass(ValuesPart, "It is a column part");

export function layoutOf(type: unknown): Layout | undefined {
  return layouts.get(type as object);
}

/**
 * The types that the program has defined under a name, oldest first. Loading a save looks them up
 * here.
 */
export function layoutsNamed(name: string): Layout[] {
  return (byName.get(name) ?? []).flatMap((reference) => reference.deref() ?? []);
}
