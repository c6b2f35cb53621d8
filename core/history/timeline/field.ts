import type { Class, ComponentType } from "../../ecs/component/component.ts";
import { encodeField } from "../../ecs/component/field.ts";
import { layoutOf } from "../../ecs/component/layout.ts";
import type { Store } from "../../ecs/component/store.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import { type Entity, isTransient, NO_ENTITY, rowOf } from "../../ecs/entity/entity.ts";
import { isObject } from "../../ecs/tracking/same_contents.ts";
import { show } from "../../errors/checks.ts";
import { StateValue } from "../../loop/state/state.ts";
import { editHooksOf } from "./edit_hooks.ts";
import { checkFits, checkKind, initialValueOf } from "./edit_value.ts";

type Key = string | number;

const MAX_LISTED_FIELDS = 20;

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
    if (!isComponent) checkResourceType(ecs, type);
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
      throw this.#noSuchField(column ? [] : store.layout.fields.map(({ name }) => name));
    }
    const isPresentation = store
      ? store.transient || isTransient(this.entity!) || column?.transient
      : ecs.registry.isTransient(this.#type);
    if (isPresentation) throw new Error(`${this.#name} is transient, so it has no history`);
  }

  /** Throws if a class's instance lacks the field, or hides all of them behind a codec. */
  checkReadable(): void {
    if (this.#path.length === 0 && this.#ecs.registry.byType.get(this.#type)?.codec) {
      throw new Error(`${this.#name} has a codec, so it cannot be compared whole. Name a field`);
    }
    let holder = this.#root();
    for (const [depth, key] of this.#path.entries()) {
      if (!isObject(holder)) return;
      // A collection or a plain object may have had the key earlier.
      const hasFixedFields = depth === 0 || this.#ecs.registry.byType.has(holder.constructor);
      if (hasFixedFields && !(key in holder)) throw this.#noSuchField(fieldsOf(holder));
      holder = childOf(holder, key);
    }
  }

  /** Whether a feature may refuse a write, or change more because of it. */
  get hasEditHooks(): boolean {
    return this.#store !== undefined && editHooksOf(this.#ecs, this.#type).length > 0;
  }

  /** The live value, or `undefined` if it is absent. For a relation, the list of its targets. */
  read(): unknown {
    let value = this.#root();
    for (const key of this.#path) value = childOf(value, key);
    return value;
  }

  /** Throws if the field cannot take the value, and otherwise returns a function that sets it. */
  prepareWrite(value: unknown): () => void {
    const store = this.#store;
    if (this.#path.length === 0) throw new TypeError(`name a field of ${this.#name}`);
    const root = this.#root();
    if (root === undefined) {
      const owner = store ? this.#ecs.labels.of(this.entity!) : "the world";
      throw new Error(`${owner} has no ${this.#name}`);
    }
    const write = store?.layout
      ? this.#prepareColumnWrite(store, value)
      : this.#prepareObjectWrite(root, value);
    const hooks = store ? editHooksOf(this.#ecs, this.#type) : [];
    return () => {
      write();
      for (const hook of hooks) hook(this.entity!, this.#path);
    };
  }

  #prepareColumnWrite(store: Store, value: unknown): () => void {
    const { name, fields } = store.layout!;
    const index = fields.findIndex(({ name }) => name === this.#path[0]);
    checkKind(this.#name, this.read(), value);
    const stored = encodeField(name, fields[index], value);
    checkFits(this.#name, store.arrays[index], stored);
    const needsEntity = fields[index].kind === "entity" && stored !== NO_ENTITY;
    if (needsEntity && !this.#ecs.labels.wasSpawned(stored as Entity)) {
      throw new RangeError(`${this.#name} must be an entity or NO_ENTITY, but is ${stored}`);
    }
    return () => store.arrays[index][rowOf(this.entity!)] = stored;
  }

  #prepareObjectWrite(root: unknown, value: unknown): () => void {
    const { registry } = this.#ecs;
    let holder = root as object;
    let old = root;
    for (const step of this.#path) {
      this.#checkOpen(old);
      if (!hasOwnChild(old, step)) throw this.#noSuchField(fieldsOf(old));
      holder = old as object;
      old = childOf(holder, step);
    }
    const key = this.#path.at(-1)!;
    const involvesNull = value === null || old === null || old === undefined;
    const initial = involvesNull ? initialValueOf(registry, holder, key) : undefined;
    checkKind(this.#name, old, value, initial);
    if (holder instanceof Map) return () => holder.set(key, value);
    // The write goes to a restored copy, where a hook can give a better reason.
    if (!Object.getOwnPropertyDescriptor(holder, key)!.writable && !this.hasEditHooks) {
      throw new TypeError(`${this.#name} is read-only`);
    }
    if (ArrayBuffer.isView(holder)) checkFits(this.#name, holder, value as number);
    return () => Reflect.set(holder, key, value);
  }

  /** Throws if the fields of an object on the path are not what the history keeps. */
  #checkOpen(holder: unknown): void {
    const { registry } = this.#ecs;
    if (!isObject(holder) || !holder.constructor) return;
    if (holder instanceof StateValue) throw new TypeError(`${this.#name} is read-only`);
    if (registry.isTransient(holder.constructor)) {
      throw new Error(`${this.#name} is transient, so it has no history`);
    }
    if (!registry.byType.get(holder.constructor)?.codec) return;
    throw new Error(
      `${registry.nameOf(holder.constructor)} has a codec, so its state is what that encodes, ` +
        "and not its fields. Change it with its own methods, from a system",
    );
  }

  #noSuchField(fields: readonly string[]): Error {
    const problem = `there is no field ${this.#name}`;
    if (this.#path.some((key) => /[.[]/.test(String(key)))) {
      const keys = this.#path.flatMap((key) => String(key).match(/[^.[\]]+/g) ?? [])
        .map((key) => /^\d+$/.test(key) ? key : JSON.stringify(key));
      return new TypeError(`${problem}. Give a path as an array: [${keys.join(", ")}]`);
    }
    if (fields.length === 0) return new TypeError(problem);
    const more = fields.length > MAX_LISTED_FIELDS ? ", ..." : "";
    const listed = fields.slice(0, MAX_LISTED_FIELDS).join(", ");
    return new TypeError(`${problem}. The fields there are ${listed}${more}`);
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

/** Throws for what is given without an entity, unless it can be a resource's class. */
function checkResourceType({ stores, resources, registry }: Ecs, type: unknown): void {
  const [first] = isObject(type) ? Object.values(type) : [];
  const state = [type, first].find((each) => each instanceof StateValue);
  if (state) {
    const { setName } = state;
    throw new TypeError(
      `${setName} is a set of states, which lastChange and edit do not take. Change it with ` +
        `setState, and find when it changed with sample((world) => +(world.state(${setName}) === ${state}))`,
    );
  }
  const isComponent = layoutOf(type as ComponentType) ||
    stores.all.some((store) => store.type === type) && !resources.find(type as Class);
  if (isComponent) {
    const name = registry.nameOf(type as Class);
    throw new TypeError(
      `${name} is a component, so it needs an entity, as in (entity, ${name}, field)`,
    );
  }
  if (typeof type === "function") return;
  throw new TypeError(`${show(type)} is neither an entity nor the class of a resource`);
}

/** The names to offer in place of a wrong one. */
function fieldsOf(holder: unknown): string[] {
  if (!isObject(holder) || Array.isArray(holder) || ArrayBuffer.isView(holder)) return [];
  return holder instanceof Map ? [...holder.keys()].map((key) => show(key)) : Object.keys(holder);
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
