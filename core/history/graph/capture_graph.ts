import type { Class } from "../../ecs/component/component.ts";
import { grown } from "../../ecs/entity/entity.ts";
import { messageOf, show } from "../../errors/checks.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { isUserClass } from "../../ecs/registry/user_class.ts";
import type { StateValue } from "../../loop/state/state.ts";
import { CaptureError } from "./capture_error.ts";
import { type CaptureRule, classify, hiddenPropertyOf } from "./classify.ts";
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
import { bytesToKeep } from "./hand_over.ts";
import { joinSteps, keyStep } from "./path.ts";

export interface CaptureOptions {
  readonly registry: TypeRegistry;
  /** Names a root for an error, as its type and then its owner: `["Health", " of entity 3v1"]`. */
  readonly nameRoot: (index: number) => readonly [string, string];
  /** Looks for hidden properties on every object, and not only on the first of each shape. */
  readonly thorough?: boolean;
  /** Ascending ranges of roots. Each holds the first instances of one class, with no duplicates. */
  readonly distinct?: readonly (readonly [start: number, end: number])[];
}

/**
 * Copies `roots`, and all that they refer to. Throws with the path of any value that cannot be
 * copied.
 */
export function captureGraph(roots: readonly unknown[], options: CaptureOptions): Graph {
  return new GraphWriter(options, roots.length).write(roots);
}

/** How to capture the objects of one prototype, with the shapes found for it in this capture. */
interface PrototypeInfo extends CaptureRule {
  readonly prototype: object | null;
  readonly shapes: Map<string, number>;
  lastShape: number;
  lastKeys: readonly string[];
  /**
   * A range of its objects that has not been added to `#seen`, since nothing else refers to them
   * yet.
   */
  unindexedRange: readonly [start: number, end: number] | undefined;
}

/** Details of a capture error: the key or the object at fault, or the underlying error. */
interface ErrorDetails {
  readonly key?: string;
  readonly value?: object;
  readonly cause?: unknown;
}

const { hasOwnProperty } = Object.prototype;

/** Walks breadth-first: objects are numbered as they are found, and written in that order. */
class GraphWriter {
  readonly #objects: object[] = [];
  readonly #infoOf: PrototypeInfo[] = [];
  #seen = new Map<object, number>();
  readonly #infoByPrototype = new Map<object | null, PrototypeInfo>();
  #lastInfo: PrototypeInfo | undefined;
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

  /**
   * Checking whether an object was seen takes a third of the capture time, so distinct roots skip
   * it.
   */
  #writeRoots(roots: readonly unknown[]): void {
    const objects = this.#objects;
    const infoOf = this.#infoOf;
    const list = this.#findInfo(roots, 0);
    this.#enqueue(roots, list);
    this.#changeShape(list, roots, []);
    this.#reserve(roots.length);
    for (const [start, end] of this.options.distinct ?? []) {
      while (this.#cellCount < start) this.#append(roots[this.#cellCount]);
      const info = this.#findInfo(roots[start] as object, start);
      const numbers = this.#numbers;
      info.unindexedRange = [objects.length, objects.length + end - start];
      for (let root = start; root < end; root++) {
        numbers[root] = objects.push(roots[root] as object) - 1;
        infoOf.push(info);
      }
      this.#tags.fill(OBJECT, start, this.#cellCount = end);
    }
    while (this.#cellCount < roots.length) this.#append(roots[this.#cellCount]);
  }

  #writeObject(index: number): void {
    const object = this.#objects[index];
    const info = this.#infoOf[index];
    const { kind } = info;
    if (index + 1 >= this.#shapeOf.length) {
      this.#shapeOf = grown(this.#shapeOf, 2 * index + 2);
      this.#starts = grown(this.#starts, 2 * index + 3);
    }
    this.#current = index;
    this.#starts[index] = this.#cellCount;
    if (kind === "instance" || kind === "object" || kind === "bare") {
      this.#writeFields(object as Record<string, unknown>, info);
    } else {
      if (info.lastShape < 0) this.#changeShape(info, object, []);
      this.#writeItems(object, info);
    }
    this.#shapeOf[index] = info.lastShape;
    if (this.options.thorough) this.#checkNothingHidden(object, info);
  }

  #writeFields(object: Record<string, unknown>, info: PrototypeInfo): void {
    const { lastKeys } = info;
    let isSameShape = info.lastShape >= 0;
    let count = 0;
    for (const key in object) {
      if (!hasOwnProperty.call(object, key)) continue;
      if (count >= lastKeys.length || lastKeys[count] !== key) isSameShape = false;
      count++;
      this.#append(object[key]);
    }
    if (!isSameShape || count !== lastKeys.length) {
      this.#changeShape(info, object, Object.keys(object));
    }
  }

  #writeItems(object: object, { kind }: PrototypeInfo): void {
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
      this.#append(this.#blobs.push(bytesToKeep(object as ArrayBuffer)) - 1);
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

  /**
   * An entry with a transient key is dropped, because several `undefined` keys would merge into
   * one.
   */
  #isTransient(key: unknown): boolean {
    return typeof key === "object" && key !== null &&
      this.#findInfo(key, this.#cellCount).kind === "transient";
  }

  #encodeLevel(isTooDeep: boolean): void {
    const encoded = this.#encoded;
    if (encoded.length === 0) return;
    this.#encoded = [];
    this.#seen = new Map();
    for (const info of this.#infoByPrototype.values()) info.unindexedRange = undefined;
    for (const index of encoded) {
      const cell = this.#starts[this.#current = index];
      if (isTooDeep) this.#refuse(cell, `codecs nest more than ${MAX_LEVELS - 1} deep here`);
      let data: unknown;
      try {
        data = this.#infoOf[index].codec!.encode(this.#objects[index]);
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
      number = this.#seen.get(value) ?? this.#addUnseen(value, this.#findInfo(value, cell));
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

  /** Returns the object's index, or 0 for a transient one, which is captured as `undefined`. */
  #addUnseen(object: object, info: PrototypeInfo): number {
    if (info.kind === "transient") return 0;
    if (info.unindexedRange === undefined) return this.#enqueue(object, info);
    const [start, end] = info.unindexedRange;
    for (let index = start; index < end; index++) this.#seen.set(this.#objects[index], index);
    info.unindexedRange = undefined;
    return this.#seen.get(object) ?? this.#enqueue(object, info);
  }

  #enqueue(object: object, info: PrototypeInfo): number {
    const index = this.#objects.length;
    if (index >= MAX_OBJECTS) {
      throw new RangeError(`the state has more than ${MAX_OBJECTS} objects`);
    }
    this.#objects.push(object);
    this.#infoOf.push(info);
    this.#seen.set(object, index);
    return index;
  }

  #findInfo(object: object, cell: number): PrototypeInfo {
    const prototype = Object.getPrototypeOf(object);
    const last = this.#lastInfo;
    if (last !== undefined && last.prototype === prototype) return last;
    let info = this.#infoByPrototype.get(prototype);
    if (!info) {
      const rule = classify(object, this.options.registry);
      if (typeof rule === "string") this.#refuse(cell, rule, { value: object });
      const { kind, name, version, codec } = rule;
      info = {
        kind,
        name,
        version,
        codec,
        prototype,
        shapes: new Map(),
        lastShape: -1,
        lastKeys: [],
        unindexedRange: undefined,
      };
      this.#infoByPrototype.set(prototype, info);
    }
    return this.#lastInfo = info;
  }

  #changeShape(info: PrototypeInfo, object: object, keys: string[]): void {
    const id = keys.length === 0 ? "" : JSON.stringify(keys);
    const { kind, name, version, shapes } = info;
    if (!shapes.has(id)) {
      if (kind !== "array") this.#checkNothingHidden(object, info);
      shapes.set(id, this.#shapes.push({ kind: kind as Shape["kind"], name, version, keys }) - 1);
    }
    info.lastShape = shapes.get(id)!;
    info.lastKeys = keys;
  }

  #checkNothingHidden(object: object, info: PrototypeInfo): void {
    const hidden = this.#current === 0
      ? undefined
      : hiddenPropertyOf(object, info.kind as Shape["kind"]);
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
  #refuse(cell: number, problem: string, { key, value, cause }: ErrorDetails = {}): never {
    // The first cell to refer to an object belongs to the object through which it was found.
    const firstReferences = new Map<number, [holder: number, cell: number]>();
    for (let at = 0, holder = 0; at < this.#cellCount; at++) {
      while (
        holder + 1 < this.#objects.length && this.#starts[holder + 1] > 0 &&
        this.#starts[holder + 1] <= at
      ) holder++;
      if (this.#tags[at] === OBJECT && !firstReferences.has(this.#numbers[at])) {
        firstReferences.set(this.#numbers[at], [holder, at]);
      }
    }
    const steps = key === undefined ? [] : [keyStep(key)];
    const objects = [value, this.#objects[this.#current]];
    let [holder, at] = key === undefined
      ? [this.#current, cell]
      : firstReferences.get(this.#current)!;
    for (; holder > 0; [holder, at] = firstReferences.get(holder)!) {
      steps.push(this.#stepTo(holder, at - this.#starts[holder]));
      objects.push(this.#objects[holder]);
    }
    const [type, ownerLabel] = this.options.nameRoot(at);
    throw new CaptureError(
      `${type}${joinSteps(steps.reverse())}${ownerLabel} cannot be captured: ${problem}`,
      objects.map(ownClassOf).find((type) => type !== undefined)!,
      cause === undefined ? undefined : { cause },
    );
  }

  #stepTo(holder: number, position: number): string {
    const object = this.#objects[holder];
    const { kind } = this.#infoOf[holder];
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
