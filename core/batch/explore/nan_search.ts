import { instanceAt, type Store } from "../../ecs/component/store.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import { show } from "../../errors/checks.ts";
import { classify } from "../../history/graph/classify.ts";
import { simulatedRows } from "../../history/snapshot/packing.ts";
import { CheckError } from "./finding.ts";

/** A column's value costs about this share of an object's field to check. */
const COLUMN_COST = 1 / 16;
const ROOT = -1;
const IN_RESOURCE = -1;

/**
 * Looks for NaN in the components and resources of the simulation. It skips what is transient, and
 * what has a codec, so a voxel world or a physics world costs nothing.
 */
export class NanSearch {
  readonly #ecs: Ecs;
  readonly #allowed: readonly string[];
  readonly #kinds = new Map<object | null, string>();
  /** The objects found from one root, each with the index of its holder and its key there. */
  readonly #objects: object[] = [];
  readonly #holders: number[] = [];
  readonly #keys: unknown[] = [];
  #count = 0;
  readonly #seen = new Set<object>();
  #typeName = "";
  #row = IN_RESOURCE;
  #cost = 0;

  constructor(ecs: Ecs, allowed: readonly string[]) {
    this.#ecs = ecs;
    this.#allowed = allowed;
  }

  /** Throws at the first NaN. Otherwise returns its cost, in fields visited. */
  run(): number {
    const { stores, resources, registry } = this.#ecs;
    this.#cost = 0;
    this.#seen.clear();
    for (const store of stores.all) {
      if (store.transient || !store.isClass && store.ownFields.length === 0) continue;
      this.#typeName = stores.nameOf(store);
      if (store.isClass) this.#searchInstances(store);
      else this.#searchColumns(store);
    }
    this.#row = IN_RESOURCE;
    for (const [type, resource] of resources.byType) {
      this.#typeName = registry.nameOf(type);
      this.#searchFrom(resource);
    }
    return this.#cost;
  }

  #searchColumns(store: Store): void {
    const { spans, spansLength, count } = simulatedRows(store.members);
    for (const index of store.layout!.savedIndices) {
      const column = store.arrays[index];
      if (!(column instanceof Float64Array || column instanceof Float32Array)) continue;
      this.#cost += count * COLUMN_COST;
      this.#row = firstRowOfNan(column, spans, spansLength);
      if (this.#row >= 0) this.#report([store.ownFields[index].name]);
    }
  }

  #searchInstances(store: Store): void {
    const { spans, spansLength } = simulatedRows(store.members);
    for (let span = 0; span < spansLength; span += 2) {
      for (this.#row = spans[span]; this.#row < spans[span + 1]; this.#row++) {
        this.#searchFrom(instanceAt(store.pages, this.#row)!);
      }
    }
  }

  #searchFrom(root: object): void {
    this.#count = 0;
    this.#add(root, ROOT, undefined);
    for (let index = 0; index < this.#count; index++) {
      const object = this.#objects[index];
      const kind = this.#kindOf(object);
      if (kind === "array" || object instanceof Float64Array || object instanceof Float32Array) {
        const list = object as ArrayLike<unknown>;
        for (let at = 0; at < list.length; at++) this.#visit(list[at], index, at);
      } else if (kind === "map") {
        for (const [key, value] of object as Map<unknown, unknown>) {
          this.#visit(value, index, [key]);
        }
      } else if (kind === "set") {
        let at = 0;
        for (const item of object as Set<unknown>) this.#visit(item, index, at++);
      } else if (kind === "instance" || kind === "object" || kind === "bare") {
        for (const key in object) this.#visit(object[key as keyof object], index, key);
      }
    }
  }

  #visit(value: unknown, holder: number, key: unknown): void {
    this.#cost++;
    if (typeof value === "object") {
      if (value === null || this.#seen.has(value)) return;
      this.#seen.add(value);
      this.#add(value, holder, key);
    } else if (Number.isNaN(value)) {
      const path = [key];
      for (let at = holder; this.#holders[at] !== ROOT; at = this.#holders[at]) {
        path.push(this.#keys[at]);
      }
      this.#report(path.reverse());
    }
  }

  #add(object: object, holder: number, key: unknown): void {
    const index = this.#count++;
    this.#objects[index] = object;
    this.#holders[index] = holder;
    this.#keys[index] = key;
  }

  #kindOf(object: object): string {
    const prototype = Object.getPrototypeOf(object);
    let kind = this.#kinds.get(prototype);
    if (kind === undefined) {
      const rule = classify(object, this.#ecs.registry);
      this.#kinds.set(prototype, kind = typeof rule === "string" ? "instance" : rule.kind);
    }
    return kind;
  }

  /** A path has names of fields, indexes, and keys of maps, each of those in a list of one. */
  #report(path: readonly unknown[]): void {
    const names = path.filter((key) => typeof key === "string" && !/^\d+$/.test(key));
    const field = [this.#typeName, ...names].join(".");
    if (this.#allowed.some((name) => field === name || field.startsWith(`${name}.`))) return;
    const { labels, entities } = this.#ecs;
    const place = this.#typeName + path.map(describeKey).join("");
    const owner = this.#row === IN_RESOURCE ? "" : ` of ${labels.of(entities.at(this.#row))}`;
    throw new CheckError(
      "nan",
      field,
      `${place}${owner} is NaN. If that is intended, add ${JSON.stringify(field)} to allowNaN`,
    );
  }
}

function describeKey(key: unknown): string {
  if (Array.isArray(key)) return `.get(${show(key[0])})`;
  return typeof key === "number" ? `[${key}]` : `.${key}`;
}

function firstRowOfNan(column: ArrayLike<number>, spans: Int32Array, spansLength: number): number {
  for (let span = 0; span < spansLength; span += 2) {
    const end = spans[span + 1];
    for (let row = spans[span]; row < end; row++) if (Number.isNaN(column[row])) return row;
  }
  return -1;
}
