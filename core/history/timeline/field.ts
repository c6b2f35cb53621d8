import type { Class, ComponentType } from "../../ecs/component/component.ts";
import { encodeField } from "../../ecs/component/field.ts";
import type { Store } from "../../ecs/component/store.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import { type Entity, isTransient, rowOf } from "../../ecs/entity/entity.ts";
import { isObject } from "../../ecs/tracking/same_contents.ts";
import { show } from "../../errors/checks.ts";

type Key = string | number;

/** A component of one entity or a resource, or a field of either. */
export class FieldReference {
  readonly entity: Entity | undefined;
  readonly #ecs: Ecs;
  readonly #type: Class;
  readonly #store: Store | undefined;
  readonly #path: readonly Key[];
  readonly #name: string;

  /** `target` is an entity, a type and a field, or a resource's class and a field. */
  constructor(ecs: Ecs, target: readonly unknown[]) {
    const isComponent = typeof target[0] === "number";
    const [type, field = []] = isComponent ? target.slice(1) : target;
    if (!isComponent && typeof type !== "function") {
      throw new TypeError(`${show(type)} is neither an entity nor the class of a resource`);
    }
    const path = typeof field === "string" ? [field] : field;
    if (!Array.isArray(path) || !path.every((key) => ["string", "number"].includes(typeof key))) {
      throw new TypeError(`the field must be a name or a list of keys, but is ${show(field)}`);
    }
    this.#ecs = ecs;
    this.#type = type as Class;
    this.#path = path;
    this.entity = isComponent ? target[0] as Entity : undefined;
    const store = this.#store = isComponent ? ecs.stores.of(type as ComponentType) : undefined;
    const typeName = store ? ecs.stores.nameOf(store) : ecs.registry.nameOf(this.#type);
    this.#name = [typeName, ...path].join(".");
    if (store) ecs.labels.check("use the timeline", this.entity!);
    const column = store?.layout?.fields.find(({ name }) => name === path[0]);
    if (store?.layout && path.length > 0 && (!column || path.length > 1)) {
      throw new TypeError(`there is no field ${this.#name}`);
    }
    const isPresentation = store
      ? store.transient || isTransient(this.entity!) || column?.transient
      : ecs.registry.isTransient(this.#type);
    if (isPresentation) throw new Error(`${this.#name} is transient, so it has no history`);
  }

  /** Throws if a class's instance lacks the field, or hides all of them behind a codec. */
  checkReadable(): void {
    const root = this.#root();
    if (this.#path.length === 0 && this.#ecs.registry.byType.get(this.#type)?.codec) {
      throw new Error(`${this.#name} has a codec, so it cannot be compared whole. Name a field`);
    }
    if (this.#path.length === 0 || !isObject(root) || this.#path[0] in root) return;
    throw new TypeError(`there is no field ${this.#name}`);
  }

  /** The live value, or `undefined` if it is absent. For a relation, the list of its targets. */
  read(): unknown {
    let value = this.#root();
    for (const key of this.#path) value = childOf(value, key);
    return value;
  }

  /** Throws if the field cannot take the value, and otherwise returns a function that sets it. */
  prepareWrite(value: unknown): () => void {
    const path = this.#path;
    const store = this.#store;
    if (path.length === 0) throw new TypeError(`name a field of ${this.#name}`);
    let holder = this.#root();
    if (holder === undefined) {
      const owner = store ? this.#ecs.labels.of(this.entity!) : "the world";
      throw new Error(`${owner} has no ${this.#name}`);
    }
    if (store?.layout) {
      const { fields } = store.layout;
      const index = fields.findIndex(({ name }) => name === path[0]);
      this.#checkKind(this.read(), value);
      const stored = encodeField(store.layout.name, fields[index], value);
      return () => store.arrays[index][rowOf(this.entity!)] = stored;
    }
    const key = path.at(-1)!;
    for (const step of path.slice(0, -1)) {
      holder = hasOwnChild(holder, step) ? childOf(holder, step) : undefined;
    }
    if (!hasOwnChild(holder, key)) throw new TypeError(`there is no field ${this.#name}`);
    const found = holder as object;
    if (this.#ecs.registry.isTransient(found.constructor)) {
      throw new Error(`${this.#name} is transient, so it has no history`);
    }
    this.#checkKind(childOf(found, key), value);
    if (found instanceof Map) return () => found.set(key, value);
    if (!Object.getOwnPropertyDescriptor(found, key)!.writable) {
      throw new TypeError(`${this.#name} is read-only`);
    }
    if (ArrayBuffer.isView(found) && !/Float/.test(found.constructor.name)) {
      const [stored] = new (found.constructor as typeof Int32Array)([value as number]);
      if (stored !== value) throw new RangeError(`${this.#name} cannot hold ${show(value)}`);
    }
    return () => Reflect.set(found, key, value);
  }

  #checkKind(old: unknown, value: unknown): void {
    if (value !== null && !["number", "string", "boolean"].includes(typeof value)) {
      throw new TypeError(
        `the value must be a number, a string, a boolean or null, but is ${show(value)}`,
      );
    }
    if (Number.isNaN(value)) throw new TypeError(`${this.#name} cannot be set to NaN`);
    if (isObject(old)) throw new TypeError(`${this.#name} is an object. Name one of its fields`);
    if (old === null || old === undefined || value === null || typeof old === typeof value) return;
    throw new TypeError(`${this.#name} must be a ${typeof old}, but the value is ${show(value)}`);
  }

  #root(): unknown {
    const store = this.#store;
    if (!store) return this.#ecs.resources.find(this.#type);
    const entity = this.entity!;
    if (!store.isOn(entity)) return undefined;
    if (store.hooks) return this.#ecs.relations.targetsOf(entity, store.type as never);
    const isWhole = store.hasColumns && this.#path.length === 0;
    return isWhole ? savedColumns(store, rowOf(entity)) : store.valueAt(rowOf(entity));
  }
}

function savedColumns(store: Store, row: number): object {
  const copy = store.copyAt(row);
  for (const { name, transient } of store.layout!.fields) if (transient) delete copy[name];
  return copy;
}

function childOf(holder: unknown, key: Key): unknown {
  if (holder instanceof Map) return holder.get(key);
  return isObject(holder) ? Reflect.get(holder, key) : undefined;
}

function hasOwnChild(holder: unknown, key: Key): boolean {
  if (holder instanceof Map) return holder.has(key);
  return isObject(holder) && Object.prototype.propertyIsEnumerable.call(holder, key);
}
