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
/** An object with fewer values than this is cheaper to hash again than to remember. */
const REMEMBERED_SIZE = 32;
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

/** Many objects in components are these. They are hashed as part of their holder. */
function isVector(value: object): value is number[] {
  if (!Array.isArray(value) || value.length > MAX_VECTOR_LENGTH) return false;
  for (let index = 0; index < value.length; index++) {
    if (typeof value[index] !== "number") return false;
  }
  return true;
}

/** Hashes parts one at a time, and adds up the results, so that their order does not matter. */
class SumOfHashes {
  /** For each depth: its hasher, and the hash of each large object that was found that deep. */
  readonly #hashers: Hasher[] = [];
  readonly #hashes: (Map<object, number> | undefined)[] = [];
  readonly hasher = new Hasher();
  readonly total = new Hasher();
  readonly #kinds: Map<object | null, string>;
  #valueCount = 0;

  constructor(readonly registry: TypeRegistry) {
    this.#hashers.push(this.hasher);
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

  addObject(object: object, depth = 0, kind = this.#kindOf(object)): void {
    const hasher = this.#hashers[depth];
    switch (kind) {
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
        this.#valueCount += (object as ArrayBufferView).byteLength;
        break;
      case "buffer":
        hasher.array(new Uint8Array(object as ArrayBuffer));
        this.#valueCount += (object as ArrayBuffer).byteLength;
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
    const hasher = this.#hashers[depth];
    this.#valueCount++;
    if (typeof value === "number") hasher.number(value);
    else if (typeof value === "boolean") hasher.word(value ? TRUE : FALSE);
    else if (typeof value === "string") {
      hasher.text(value);
      this.#valueCount += value.length;
    } else if (typeof value === "bigint") hasher.text(value.toString(16));
    else if (value === null) hasher.word(NULL);
    else if (typeof value !== "object") hasher.word(NOTHING);
    else this.#addNested(value, depth);
  }

  #addNested(object: object, depth: number): void {
    const hasher = this.#hashers[depth];
    const kind = this.#kindOf(object);
    // A save has `undefined` in place of a transient object.
    if (kind === "transient") hasher.word(NOTHING);
    else if (isVector(object)) {
      for (let index = 0; index < object.length; index++) hasher.number(object[index]);
      hasher.word(END);
    } else {
      hasher.word(OBJECT);
      if (depth < MAX_DEPTH) hasher.word(this.#hashOf(object, depth + 1, kind));
    }
  }

  #hashOf(object: object, depth: number, kind: string): number {
    const known = this.#hashes[depth]?.get(object);
    if (known !== undefined) return known;
    const countBefore = this.#valueCount;
    const hasher = this.#hashers[depth] ??= new Hasher();
    hasher.reset();
    this.addObject(object, depth, kind);
    const hash = hasher.finish().low;
    const isLarge = this.#valueCount - countBefore >= REMEMBERED_SIZE;
    if (isLarge) (this.#hashes[depth] ??= new Map()).set(object, hash);
    return hash;
  }

  #isTransient(value: unknown): boolean {
    return typeof value === "object" && value !== null && this.#kindOf(value) === "transient";
  }

  #kindOf(object: object): string {
    const prototype = Object.getPrototypeOf(object);
    if (prototype === Array.prototype) return "array";
    if (prototype === Object.prototype) return "object";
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
