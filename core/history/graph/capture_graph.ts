import type { Class } from "../../ecs/component/component.ts";
import { grown } from "../../ecs/entity/entity.ts";
import { messageOf, show } from "../../errors/checks.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { isUserClass } from "../../ecs/registry/user_class.ts";
import type { StateValue } from "../../loop/state/state.ts";
import { CaptureError } from "./capture_error.ts";
import { classify, hiddenPropertyOf, type Treatment } from "./classify.ts";
import {
  BIGINT,
  FALSE,
  type Graph,
  HOLE,
  MAX_CELLS,
  MAX_LEVELS,
  MAX_OBJECTS,
  NULL,
  NUMBER,
  OBJECT,
  type Shape,
  STRING,
  TRUE,
  UNDEFINED,
} from "./graph.ts";
import { joinSteps, keyStep } from "./path.ts";

export interface CaptureOptions {
  readonly registry: TypeRegistry;
  /** Names a root for an error, as its type and then whose it is: `["Health", " of entity 3v1"]`. */
  readonly nameRoot: (index: number) => readonly [string, string];
  /** Looks for hidden properties on every object, and not only on the first of each shape. */
  readonly thorough?: boolean;
  /** Ranges of roots, in order, that each hold the first instances of a class, none of them twice. */
  readonly distinct?: readonly (readonly [start: number, end: number])[];
}

/** Copies `roots`, and all that they refer to. Throws, naming the place, at what cannot be copied. */
export function captureGraph(roots: readonly unknown[], options: CaptureOptions): Graph {
  return new GraphWriter(options, roots.length).write(roots);
}

/** A treatment, with the shapes that this capture has met for it. */
interface Family extends Treatment {
  readonly prototype: object | null;
  readonly shapes: Map<string, number>;
  lastShape: number;
  lastKeys: readonly string[];
  /** A range of its objects that is not yet among the seen, since nothing else has referred to one. */
  unlisted: readonly [start: number, end: number] | undefined;
}

/** What else is known of a refusal: the key or the object at fault, or the error behind it. */
interface Refused {
  readonly key?: string;
  readonly value?: object;
  readonly cause?: unknown;
}

const { hasOwnProperty } = Object.prototype;

/** Objects are numbered as they are met, and written in that order: the list is its own queue. */
class GraphWriter {
  readonly #objects: object[] = [];
  readonly #familyOf: Family[] = [];
  #seen = new Map<object, number>();
  readonly #families = new Map<object | null, Family>();
  #lastFamily: Family | undefined;
  readonly #shapes: Shape[] = [];
  #shapeOf: Int32Array;
  #starts: Int32Array;
  #tags: Uint8Array;
  #numbers: Float64Array;
  #cellCount = 0;
  readonly #strings = new Map<string, number>();
  readonly #blobs: Uint8Array[] = [];
  /** The object whose cells are being written. */
  #current = 0;
  /** The objects of this level that have a codec. */
  #encoded: number[] = [];

  constructor(readonly options: CaptureOptions, rootCount: number) {
    this.#shapeOf = new Int32Array(rootCount + 2);
    this.#starts = new Int32Array(rootCount + 3);
    this.#tags = new Uint8Array(Math.min(MAX_CELLS, 6 * rootCount + 8));
    this.#numbers = new Float64Array(this.#tags.length);
  }

  write(roots: readonly unknown[]): Graph {
    const objects = this.#objects;
    const levels = [0];
    this.#writeRoots(roots);
    let next = 1;
    do {
      while (next < objects.length) this.#writeObject(next++);
      this.#starts[next] = this.#cellCount;
      levels.push(next);
      this.#encodeLevel(levels.length > MAX_LEVELS);
    } while (next < objects.length);
    return {
      shapes: this.#shapes,
      shapeOf: this.#shapeOf.subarray(0, objects.length),
      starts: this.#starts.subarray(0, objects.length + 1),
      levels,
      tags: this.#tags.subarray(0, this.#cellCount),
      numbers: this.#numbers.subarray(0, this.#cellCount),
      strings: [...this.#strings.keys()],
      blobs: this.#blobs,
    };
  }

  /** Telling whether an object was seen is a third of a capture, so distinct roots skip it. */
  #writeRoots(roots: readonly unknown[]): void {
    const objects = this.#objects;
    const familyOf = this.#familyOf;
    const list = this.#findFamily(roots, 0);
    this.#enqueue(roots, list);
    this.#changeShape(list, roots, []);
    this.#reserve(roots.length);
    for (const [start, end] of this.options.distinct ?? []) {
      while (this.#cellCount < start) this.#append(roots[this.#cellCount]);
      const family = this.#findFamily(roots[start] as object, start);
      const numbers = this.#numbers;
      family.unlisted = [objects.length, objects.length + end - start];
      for (let root = start; root < end; root++) {
        numbers[root] = objects.push(roots[root] as object) - 1;
        familyOf.push(family);
      }
      this.#tags.fill(OBJECT, start, this.#cellCount = end);
    }
    while (this.#cellCount < roots.length) this.#append(roots[this.#cellCount]);
  }

  #writeObject(index: number): void {
    const object = this.#objects[index];
    const family = this.#familyOf[index];
    const { kind } = family;
    if (index + 1 >= this.#shapeOf.length) {
      this.#shapeOf = grown(this.#shapeOf, 2 * index + 2);
      this.#starts = grown(this.#starts, 2 * index + 3);
    }
    this.#current = index;
    this.#starts[index] = this.#cellCount;
    if (kind === "instance" || kind === "object" || kind === "bare") {
      this.#writeFields(object as Record<string, unknown>, family);
    } else {
      if (family.lastShape < 0) this.#changeShape(family, object, []);
      this.#writeItems(object, family);
    }
    this.#shapeOf[index] = family.lastShape;
    if (this.options.thorough) this.#checkNothingHidden(object, family);
  }

  #writeFields(object: Record<string, unknown>, family: Family): void {
    const { lastKeys } = family;
    let isSameShape = family.lastShape >= 0;
    let count = 0;
    for (const key in object) {
      if (!hasOwnProperty.call(object, key)) continue;
      if (count >= lastKeys.length || lastKeys[count] !== key) isSameShape = false;
      count++;
      this.#append(object[key]);
    }
    if (!isSameShape || count !== lastKeys.length) {
      this.#changeShape(family, object, Object.keys(object));
    }
  }

  #writeItems(object: object, { kind }: Family): void {
    if (kind === "array") {
      const items = object as unknown[];
      this.#reserve(items.length);
      for (let index = 0; index < items.length; index++) {
        const item = items[index];
        this.#append(item);
        if (item === undefined && !(index in items)) this.#tags[this.#cellCount - 1] = HOLE;
      }
    } else if (kind === "set") {
      for (const item of object as Set<unknown>) if (!this.#isTransient(item)) this.#append(item);
    } else if (kind === "map") {
      (object as Map<unknown, unknown>).forEach((value, key) => {
        if (this.#isTransient(key)) return;
        this.#append(key);
        this.#append(value);
      });
    } else if (kind === "view") {
      const { buffer, byteOffset, byteLength } = object as ArrayBufferView;
      for (const value of [buffer, byteOffset, byteLength]) this.#append(value);
    } else if (kind === "buffer") {
      this.#append(this.#blobs.push(new Uint8Array((object as ArrayBuffer).slice(0))) - 1);
    } else if (kind === "date") {
      this.#append((object as Date).getTime());
    } else if (kind === "state") {
      this.#append((object as StateValue).setName);
      this.#append((object as StateValue).name);
    } else {
      // Its one cell is filled when this level is done.
      this.#encoded.push(this.#current);
      this.#append(undefined);
    }
  }

  /** As a key, it takes its entry with it: several `undefined` keys would become one. */
  #isTransient(key: unknown): boolean {
    return typeof key === "object" && key !== null &&
      this.#findFamily(key, this.#cellCount).kind === "transient";
  }

  #encodeLevel(isTooDeep: boolean): void {
    const encoded = this.#encoded;
    if (encoded.length === 0) return;
    this.#encoded = [];
    this.#seen = new Map();
    for (const family of this.#families.values()) family.unlisted = undefined;
    for (const index of encoded) {
      const cell = this.#starts[this.#current = index];
      if (isTooDeep) this.#refuse(cell, `codecs nest more than ${MAX_LEVELS - 1} deep here`);
      let data: unknown;
      try {
        data = this.#familyOf[index].codec!.encode(this.#objects[index]);
      } catch (cause) {
        this.#refuse(cell, `its codec failed: ${messageOf(cause)}`, { cause });
      }
      this.#setCell(cell, data);
    }
  }

  #append(value: unknown): void {
    const cell = this.#cellCount;
    if (cell === this.#tags.length) this.#reserve(1);
    this.#cellCount = cell + 1;
    if (typeof value === "number") {
      this.#tags[cell] = NUMBER;
      this.#numbers[cell] = value;
    } else if (typeof value === "boolean") {
      this.#tags[cell] = value ? TRUE : FALSE;
    } else this.#setCell(cell, value);
  }

  #setCell(cell: number, value: unknown): void {
    let tag = UNDEFINED;
    let number = 0;
    if (typeof value === "object" && value !== null) {
      number = this.#seen.get(value) ?? this.#meet(value, this.#findFamily(value, cell));
      if (number > 0) tag = OBJECT;
    } else if (typeof value === "string" || typeof value === "bigint") {
      const text = typeof value === "string" ? value : value.toString(16);
      tag = typeof value === "string" ? STRING : BIGINT;
      number = this.#strings.get(text) ?? this.#strings.set(text, this.#strings.size).size - 1;
    } else if (typeof value === "number") {
      tag = NUMBER;
      number = value;
    } else if (typeof value === "boolean") tag = value ? TRUE : FALSE;
    else if (value === null) tag = NULL;
    else if (value !== undefined) {
      this.#refuse(
        cell,
        `it is a ${typeof value}. Keep data, such as a name, and look the ${typeof value} up by it`,
      );
    }
    this.#tags[cell] = tag;
    this.#numbers[cell] = number;
  }

  /** Gives the object's index, or 0 for a transient one, which is captured as `undefined`. */
  #meet(object: object, family: Family): number {
    if (family.kind === "transient") return 0;
    if (family.unlisted === undefined) return this.#enqueue(object, family);
    const [start, end] = family.unlisted;
    for (let index = start; index < end; index++) this.#seen.set(this.#objects[index], index);
    family.unlisted = undefined;
    return this.#seen.get(object) ?? this.#enqueue(object, family);
  }

  #enqueue(object: object, family: Family): number {
    const index = this.#objects.length;
    if (index >= MAX_OBJECTS) {
      throw new RangeError(`the state has more than ${MAX_OBJECTS} objects`);
    }
    this.#objects.push(object);
    this.#familyOf.push(family);
    this.#seen.set(object, index);
    return index;
  }

  #findFamily(object: object, cell: number): Family {
    const prototype = Object.getPrototypeOf(object);
    const last = this.#lastFamily;
    if (last !== undefined && last.prototype === prototype) return last;
    let family = this.#families.get(prototype);
    if (!family) {
      const treatment = classify(object, this.options.registry);
      if (typeof treatment === "string") this.#refuse(cell, treatment, { value: object });
      const { kind, name, version, codec } = treatment;
      family = {
        kind,
        name,
        version,
        codec,
        prototype,
        shapes: new Map(),
        lastShape: -1,
        lastKeys: [],
        unlisted: undefined,
      };
      this.#families.set(prototype, family);
    }
    return this.#lastFamily = family;
  }

  #changeShape(family: Family, object: object, keys: string[]): void {
    const id = keys.length === 0 ? "" : JSON.stringify(keys);
    const { kind, name, version, shapes } = family;
    if (!shapes.has(id)) {
      if (kind !== "array") this.#checkNothingHidden(object, family);
      shapes.set(id, this.#shapes.push({ kind: kind as Shape["kind"], name, version, keys }) - 1);
    }
    family.lastShape = shapes.get(id)!;
    family.lastKeys = keys;
  }

  #checkNothingHidden(object: object, family: Family): void {
    const hidden = this.#current === 0
      ? undefined
      : hiddenPropertyOf(object, family.kind as Shape["kind"]);
    if (hidden) this.#refuse(this.#current, hidden[1], { key: hidden[0] });
  }

  #reserve(count: number): void {
    const needed = this.#cellCount + count;
    if (needed <= this.#tags.length) return;
    if (needed > MAX_CELLS) throw new RangeError(`the state has more than ${MAX_CELLS} values`);
    const length = Math.min(MAX_CELLS, Math.max(needed, 2 * this.#tags.length));
    const tags = new Uint8Array(length);
    const numbers = new Float64Array(length);
    tags.set(this.#tags);
    numbers.set(this.#numbers);
    this.#tags = tags;
    this.#numbers = numbers;
  }

  /** Throws about a cell of the current object, or about its `key`, with the path from a root. */
  #refuse(cell: number, problem: string, { key, value, cause }: Refused = {}): never {
    // The first cell to refer to an object belongs to the one through which it was met.
    const metAt = new Map<number, [holder: number, cell: number]>();
    for (let at = 0, holder = 0; at < this.#cellCount; at++) {
      while (
        holder + 1 < this.#objects.length && this.#starts[holder + 1] > 0 &&
        this.#starts[holder + 1] <= at
      ) holder++;
      if (this.#tags[at] === OBJECT && !metAt.has(this.#numbers[at])) {
        metAt.set(this.#numbers[at], [holder, at]);
      }
    }
    const steps = key === undefined ? [] : [keyStep(key)];
    const objects = [value, this.#objects[this.#current]];
    let [holder, at] = key === undefined ? [this.#current, cell] : metAt.get(this.#current)!;
    for (; holder > 0; [holder, at] = metAt.get(holder)!) {
      steps.push(this.#stepTo(holder, at - this.#starts[holder]));
      objects.push(this.#objects[holder]);
    }
    const [type, whose] = this.options.nameRoot(at);
    throw new CaptureError(
      `${type}${joinSteps(steps.reverse())}${whose} cannot be captured: ${problem}`,
      objects.map(ownClassOf).find((type) => type !== undefined)!,
      cause === undefined ? undefined : { cause },
    );
  }

  #stepTo(holder: number, position: number): string {
    const object = this.#objects[holder];
    const { kind } = this.#familyOf[holder];
    if (kind === "array" || kind === "set") return `[${position}]`;
    if (kind === "codec") return " (as encoded)";
    if (kind === "view") return ".buffer";
    if (kind !== "map") return keyStep(Object.keys(object)[position]);
    const key = [...(object as Map<unknown, unknown>).keys()][position >> 1];
    return position & 1 ? `.get(${show(key)})` : `.keys()[${position >> 1}]`;
  }
}

function ownClassOf(object: object | undefined): Class | undefined {
  const prototype = object && Object.getPrototypeOf(object);
  const type: unknown = prototype?.constructor;
  return isUserClass(type) && type.prototype === prototype ? type : undefined;
}
