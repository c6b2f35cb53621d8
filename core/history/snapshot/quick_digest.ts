/**
 * A **quick digest** hashes most of a state in a small part of the time that a digest takes, because
 * it builds no graph and runs no codec. It covers the tick, the random stream, the states, every
 * component, and the resources. It leaves out whatever has a codec, such as a physics world or a
 * voxel world, and also input, events, timers, links between entities, and objects that are nested
 * more than `MAX_DEPTH` deep.
 *
 * Like a digest, it ignores which objects are shared. After a load, old components refer to a copy
 * of a module's constant, and new ones to the constant itself.
 *
 * Stores keep its results, so it must never change.
 *
 * @module
 */
import { instanceAt, type Store } from "../../ecs/component/store.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { classify } from "../graph/classify.ts";
import { Hasher } from "../graph/hasher.ts";
import type { Owners } from "../sections/section.ts";
import type { StateValue } from "../../loop/state/state.ts";
import { captureComponent } from "./component_state.ts";
import { simulatedRows } from "./packing.ts";

/** Words that stand for what has no bits of its own. */
const NOTHING = 1;
const NULL = 2;
const FALSE = 3;
const TRUE = 4;
const OBJECT = 5;
const END = 6;

const MAX_VECTOR_LENGTH = 4;
/** The limit also ends every cycle, at a place that does not depend on sharing. */
const MAX_DEPTH = 6;

/** The kind of each prototype's objects, in each game. */
const kindsByRegistry = new WeakMap<TypeRegistry, Map<object | null, string>>();

type Uses = "stores" | "resources" | "registry" | "clock" | "random" | "states";

/** Returns 16 hex digits. It does not check that the state can be saved. */
export function quickDigestOf(owners: Owners<Uses>): string {
  const { registry } = owners;
  const sum = new SumOfHashes(registry);
  for (const word of owners.random.getState()) sum.hasher.number(word);
  sum.hasher.number(owners.clock.tick);
  sum.endPart();
  for (const { current } of owners.states.slots.values()) {
    sum.addObject(current);
    sum.endPart();
  }
  for (const store of owners.stores.all) {
    if (store.transient || simulatedRows(store.members).count === 0) continue;
    addComponents(sum, store);
    sum.endPart();
  }
  for (const [type, resource] of owners.resources.byType) {
    if (registry.isTransient(type)) continue;
    sum.addObject(resource);
    sum.endPart();
  }
  return sum.total.hex();
}

function addComponents(sum: SumOfHashes, store: Store): void {
  const { spans, fields } = captureComponent(sum.registry, store, "");
  sum.hasher.array(spans);
  for (const { values } of fields) sum.hasher.array(values);
  if (!store.isClass) return;
  for (let span = 0; span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) {
      sum.addObject(instanceAt(store.pages, row) as object);
    }
  }
}

/** Most objects in components are these. Hashing one again is cheaper than remembering it. */
function isVector(value: object): value is number[] {
  if (!Array.isArray(value) || value.length > MAX_VECTOR_LENGTH) return false;
  for (let index = 0; index < value.length; index++) {
    if (typeof value[index] !== "number") return false;
  }
  return true;
}

/** Hashes parts one at a time, and adds up the results, so that their order does not matter. */
class SumOfHashes {
  /** For each depth: its hasher, and the hash of each object that was already found that deep. */
  readonly #levels = Array.from({ length: MAX_DEPTH + 1 }, () => ({
    hasher: new Hasher(),
    hashes: new Map<object, number>(),
  }));
  readonly hasher = this.#levels[0].hasher;
  readonly total = new Hasher();
  readonly #kinds: Map<object | null, string>;

  constructor(readonly registry: TypeRegistry) {
    this.#kinds = kindsByRegistry.get(registry) ?? new Map();
    kindsByRegistry.set(registry, this.#kinds);
  }

  endPart(): void {
    const { hasher, total } = this;
    hasher.finish();
    total.low = (total.low + hasher.low) | 0;
    total.high = (total.high + hasher.high) | 0;
    hasher.reset();
  }

  addObject(object: object, depth = 0): void {
    const { hasher } = this.#levels[depth];
    switch (this.#kindOf(object)) {
      case "array":
        for (const item of object as unknown[]) this.#addValue(item, depth);
        break;
      case "set":
        for (const item of object as Set<unknown>) {
          if (!this.#isTransient(item)) this.#addValue(item, depth);
        }
        break;
      case "map":
        for (const [key, value] of object as Map<unknown, unknown>) {
          if (this.#isTransient(key)) continue;
          this.#addValue(key, depth);
          this.#addValue(value, depth);
        }
        break;
      case "view":
        hasher.array(object as ArrayBufferView);
        break;
      case "buffer":
        hasher.array(new Uint8Array(object as ArrayBuffer));
        break;
      case "date":
        hasher.number((object as Date).getTime());
        break;
      case "state":
        hasher.text((object as StateValue).setName).text((object as StateValue).name);
        break;
      case "codec":
        break;
      default:
        for (const key in object) this.#addValue(object[key as keyof object], depth);
    }
    hasher.word(END);
  }

  #addValue(value: unknown, depth: number): void {
    const { hasher } = this.#levels[depth];
    if (typeof value === "number") hasher.number(value);
    else if (typeof value === "boolean") hasher.word(value ? TRUE : FALSE);
    else if (typeof value === "string") hasher.text(value);
    else if (typeof value === "bigint") hasher.text(value.toString(16));
    else if (value === null) hasher.word(NULL);
    // A save has `undefined` in place of a transient object.
    else if (typeof value !== "object" || this.#isTransient(value)) hasher.word(NOTHING);
    else if (isVector(value)) {
      for (let index = 0; index < value.length; index++) hasher.number(value[index]);
      hasher.word(END);
    } else {
      hasher.word(OBJECT);
      if (depth < MAX_DEPTH) hasher.word(this.#hashOf(value, depth + 1));
    }
  }

  #hashOf(object: object, depth: number): number {
    const { hasher, hashes } = this.#levels[depth];
    let hash = hashes.get(object);
    if (hash === undefined) {
      hasher.reset();
      this.addObject(object, depth);
      hash = hasher.finish().low;
      hashes.set(object, hash);
    }
    return hash;
  }

  #isTransient(value: unknown): boolean {
    return typeof value === "object" && value !== null && this.#kindOf(value) === "transient";
  }

  #kindOf(object: object): string {
    const prototype = Object.getPrototypeOf(object);
    if (prototype === Array.prototype) return "array";
    let kind = this.#kinds.get(prototype);
    if (kind === undefined) {
      const rule = classify(object, this.registry);
      // An unregistered class is hashed as it will be once it is registered.
      kind = typeof rule === "string" ? "instance" : rule.kind;
      this.#kinds.set(prototype, kind);
    }
    return kind;
  }
}
