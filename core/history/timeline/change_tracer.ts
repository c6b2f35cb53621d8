import type { Tracer } from "../../ecs/change/observers.ts";
import type { Ecs } from "../../ecs/ecs.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { isObject } from "../../ecs/tracking/same_contents.ts";
import { StateValue } from "../../loop/state/state.ts";
import type { FieldReference } from "./field.ts";
import type { Change } from "./timeline.ts";

/** Compares a field around each system and observer, and keeps the last change. */
export class ChangeTracer implements Tracer {
  last: Change | undefined;
  /** A plain copy of the field as it was last seen. */
  value: unknown;
  readonly #running: string[] = [];

  constructor(
    readonly ecs: Ecs,
    readonly clock: { readonly tick: number },
    readonly field: FieldReference,
  ) {}

  /** Starts again from the field's present value. */
  reset(): void {
    this.last = undefined;
    this.value = plainCopy(this.field.read(), this.ecs.registry);
  }

  /** Follows the systems and observers that a job runs. */
  trace(job: () => unknown): void {
    this.ecs.observers.tracer = this;
    try {
      job();
    } finally {
      this.ecs.observers.tracer = undefined;
      this.#running.length = 0;
    }
  }

  enter(name: string): void {
    this.#compare();
    this.#running.push(name);
  }

  exit(): void {
    this.#compare();
    this.#running.pop();
  }

  /** Whether the field now equals a copy. */
  equals(copy: unknown): boolean {
    return equalsCopy(this.field.read(), copy, this.ecs.registry);
  }

  #compare(): void {
    if (this.equals(this.value)) return;
    const { entity } = this.field;
    const before = this.value;
    let system = this.#running.at(-1) ?? "the engine";
    // Both kinds of timer fire in one pass.
    if (system === "removeAfter" && entity && !this.ecs.entities.isAlive(entity)) {
      system = "despawnAfter";
    }
    this.reset();
    this.last = { tick: this.clock.tick, system, before, after: this.value };
  }
}

/** The part of a value that is state. */
function savedPart(value: unknown, registry: TypeRegistry): unknown {
  if (!isObject(value)) return value;
  const type = value.constructor;
  if (value instanceof StateValue) return String(value);
  if (value instanceof Date) return value.getTime();
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof DataView) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (type && registry.isTransient(type)) return undefined;
  const codec = registry.byType.get(type)?.codec;
  return codec ? savedPart(codec.encode(value), registry) : value;
}

function plainCopy(
  live: unknown,
  registry: TypeRegistry,
  copies = new Map<object, object>(),
): unknown {
  const value = savedPart(live, registry);
  if (!isObject(value)) return value;
  if (ArrayBuffer.isView(value)) return (value as Uint8Array).slice();
  if (copies.has(value)) return copies.get(value);
  const copyOf = (item: unknown): unknown => plainCopy(item, registry, copies);
  const isCollection = value instanceof Map || value instanceof Set || Array.isArray(value);
  const copy = isCollection ? Reflect.construct(value.constructor, []) : {};
  copies.set(value, copy);
  if (value instanceof Map) {
    for (const [key, item] of value) {
      copy.set(copyOf(key), copyOf(item));
    }
  } else if (value instanceof Set) { for (const item of value) copy.add(copyOf(item)); }
  else if (Array.isArray(value)) { for (const item of value) copy.push(copyOf(item)); }
  else for (const [key, item] of Object.entries(value)) copy[key] = copyOf(item);
  return copy;
}

function equalsCopy(
  live: unknown,
  copy: unknown,
  registry: TypeRegistry,
  seen?: Set<object>,
): boolean {
  const value = savedPart(live, registry);
  if (!isObject(value) || !isObject(copy)) return Object.is(value, copy);
  seen ??= new Set();
  if (seen.has(value)) return true;
  seen.add(value);
  const items = itemsOf(value);
  const copied = itemsOf(copy);
  if (items.length !== copied.length) return false;
  for (let index = 0; index < items.length; index++) {
    if (!equalsCopy(items[index], copied[index], registry, seen)) return false;
  }
  return true;
}

function itemsOf(value: object): ArrayLike<unknown> {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<unknown>;
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  return [...Object.keys(value), ...Object.values(value)];
}
