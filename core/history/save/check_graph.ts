/**
 * Checks that a graph from a file is one that `captureGraph` could have made, so that building and
 * hashing it need no checks of their own.
 *
 * @module
 */
import {
  BIGINT,
  type Graph,
  HOLE,
  MAX_CELLS,
  MAX_LEVELS,
  MAX_OBJECTS,
  NUMBER,
  OBJECT,
  type Shape,
  STRING,
  VIEW_CLASSES,
} from "../graph/graph.ts";
import { expect } from "./body.ts";

/** Views may overlap, so without this a small file could ask for endless hashing. */
export const MAX_VIEWED_BYTES = 2 ** 30;

const FIXED_CELLS: Partial<Record<Shape["kind"], readonly number[]>> = {
  date: [NUMBER],
  buffer: [NUMBER],
  view: [OBJECT, NUMBER, NUMBER],
  state: [STRING, STRING],
};

export function isIndex(value: number, end: number, start = 0): boolean {
  return Number.isInteger(value) && value >= start && value < end;
}

export function areDistinct(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}

export function expectDistinct(values: readonly unknown[]): void {
  expect(areDistinct(values), "it lists something twice");
}

export function checkGraph(graph: Graph): void {
  const { shapes, shapeOf, starts, levels, tags, numbers } = graph;
  const count = shapeOf.length;
  if (count > MAX_OBJECTS) throw new RangeError(`it has more than ${MAX_OBJECTS} objects`);
  if (tags.length > MAX_CELLS) throw new RangeError(`it has more than ${MAX_CELLS} values`);
  if (levels.length > MAX_LEVELS + 1) {
    throw new RangeError(`its codecs nest more than ${MAX_LEVELS - 1} deep`);
  }
  expect(
    starts.length === count + 1 && starts[0] === 0 && starts[count] === tags.length &&
      numbers.length === tags.length &&
      starts.every((start, index) => index === 0 || start >= starts[index - 1]),
    "its objects and their values do not match",
  );
  expect(
    levels[0] === 0 && levels.at(-1) === count &&
      levels.every((start, index) => index === 0 || start > levels[index - 1]),
    "its levels are out of order",
  );
  shapes.forEach(checkShape);
  expect(shapeOf.every((shape) => isIndex(shape, shapes.length)), "an object has no shape");
  expect(shapes[shapeOf[0]]?.kind === "array", "it has no list of roots");

  for (let level = 0; level + 1 < levels.length; level++) {
    for (let object = levels[level]; object < levels[level + 1]; object++) {
      checkCells(graph, object, level);
    }
  }
  checkBinaryData(graph);
}

/** The class of a root, if it is an instance of one. */
export function classOfRoot(
  { tags, numbers, shapes, shapeOf }: Graph,
  root: number,
): string | undefined {
  const shape = tags[root] === OBJECT ? shapes[shapeOf[numbers[root]]] : undefined;
  return shape?.kind === "instance" || shape?.kind === "codec" ? shape.name : undefined;
}

function hasKeys({ kind }: Shape): boolean {
  return kind === "object" || kind === "bare" || kind === "instance";
}

function checkShape(shape: Shape): void {
  const { kind, name, keys } = shape;
  expect(
    hasKeys(shape) ? areDistinct(keys) : keys.length === 0,
    "a shape has keys that it cannot have",
  );
  expect(kind !== "view" || VIEW_CLASSES.has(name), "it has an unknown kind of typed array");
  expect(
    kind !== "instance" || !keys.includes("constructor"),
    "an instance has a field named constructor",
  );
}

function checkCells(
  { shapes, shapeOf, starts, levels, tags, numbers, strings }: Graph,
  object: number,
  level: number,
): void {
  const shape = shapes[shapeOf[object]];
  const { kind } = shape;
  const fixed = FIXED_CELLS[kind];
  const start = starts[object];
  const count = starts[object + 1] - start;
  const wanted = hasKeys(shape)
    ? shape.keys.length
    : kind === "codec"
    ? 1
    : kind === "map"
    ? count & ~1
    : fixed?.length ?? count;
  expect(count === wanted, "an object has the wrong number of values");
  const target = kind === "codec" ? level + 1 : level;
  for (let cell = start; cell < start + count; cell++) {
    const tag = tags[cell];
    const number = numbers[cell];
    expect(
      fixed ? tag === fixed[cell - start] : tag <= (kind === "array" ? HOLE : OBJECT),
      "a value is of the wrong kind",
    );
    if (tag === OBJECT) {
      expect(
        isIndex(number, levels[target + 1], levels[target] || 1),
        "a value refers to no object",
      );
    } else if (tag === STRING || tag === BIGINT) {
      expect(isIndex(number, strings.length), "a value refers to no string");
    }
  }
}

function checkBinaryData({ shapes, shapeOf, starts, tags, numbers, strings, blobs }: Graph): void {
  const bigints = new Set<number>();
  for (let cell = tags.indexOf(BIGINT); cell >= 0; cell = tags.indexOf(BIGINT, cell + 1)) {
    bigints.add(numbers[cell]);
  }
  for (const index of bigints) {
    expect(/^-?[0-9a-f]+$/.test(strings[index]), "a bigint has no digits");
  }

  let blobCount = 0;
  let viewedBytes = 0;
  shapeOf.forEach((shape, object) => {
    const { kind, name } = shapes[shape];
    const cell = starts[object];
    if (kind === "buffer") {
      expect(numbers[cell] === blobCount++ && blobCount <= blobs.length, "a buffer has no bytes");
    }
    if (kind !== "view") return;
    const buffer = numbers[cell];
    const offset = numbers[cell + 1];
    const length = numbers[cell + 2];
    const size = blobs[numbers[starts[buffer]]]?.length;
    const unit = VIEW_CLASSES.get(name)!.BYTES_PER_ELEMENT ?? 1;
    expect(
      shapes[shapeOf[buffer]].kind === "buffer" && offset >= 0 && length >= 0 &&
        offset % unit === 0 &&
        length % unit === 0 && offset + length <= size,
      "a typed array lies outside its buffer",
    );
    viewedBytes += length;
  });
  if (viewedBytes > MAX_VIEWED_BYTES) {
    throw new RangeError(`its typed arrays span more than ${MAX_VIEWED_BYTES} bytes`);
  }
}
