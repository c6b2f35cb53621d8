import { OPAQUE_NAME } from "../../ecs/registry/type_registry.ts";
import { BIGINT, type Graph, NUMBER, OBJECT, STRING, VIEW_CLASSES } from "./graph.ts";
import { Hasher } from "./hasher.ts";

const UNSEEN = 0;
const DONE = -1;
/** Marks a reference to an object that is still being hashed, further up the path. */
const CYCLE = -1;

/**
 * Hashes a graph's values by content, and ignores which objects are shared. After a restore, old
 * components refer to a copy of a module's constant, and new ones to the constant itself. The game
 * is still the same, so sharing must not affect the hash.
 */
export class GraphHasher {
  /** For each object: unseen, done, or its depth on the path while it is being hashed. */
  readonly #depths: Int32Array;
  readonly #hashes: Int32Array;
  readonly #stringHashes: Int32Array;
  readonly #shapeHashes: Int32Array;
  readonly #keyHashes: Int32Array[];
  readonly #hasher = new Hasher();
  readonly #field = new Hasher();

  constructor(readonly graph: Graph) {
    this.#depths = new Int32Array(graph.shapeOf.length);
    this.#hashes = new Int32Array(2 * graph.shapeOf.length);
    this.#stringHashes = hashTexts(graph.strings);
    this.#shapeHashes = hashTexts(graph.shapes.map(({ kind, name }) => `${kind} ${name}`));
    this.#keyHashes = graph.shapes.map(({ keys }) => hashTexts(keys));
  }

  /** Feeds the hash of one root to `into`. */
  addRoot(into: Hasher, root: number): void {
    const { tags, numbers } = this.graph;
    if (tags[root] === OBJECT && this.#depths[numbers[root]] === UNSEEN) {
      this.#hashFrom(numbers[root]);
    }
    this.#addCell(into, root, 0);
  }

  readonly #path: number[] = [];
  readonly #nextCell: number[] = [];

  /**
   * Hashes each object after those that it holds, with an explicit stack, so that any depth works.
   */
  #hashFrom(first: number): void {
    const { starts, tags, numbers, shapes, shapeOf } = this.graph;
    const depths = this.#depths;
    const path = this.#path;
    const nextCell = this.#nextCell;
    path[0] = first;
    nextCell[0] = starts[first];
    for (let depth = depths[first] = 1; depth > 0;) {
      const object = path[depth - 1];
      // A view is hashed by its own bytes, and not by the rest of its buffer.
      const { kind, name } = shapes[shapeOf[object]];
      const end = kind === "view" || name === OPAQUE_NAME ? 0 : starts[object + 1];
      let cell = nextCell[depth - 1];
      while (cell < end && (tags[cell] !== OBJECT || depths[numbers[cell]] !== UNSEEN)) cell++;
      if (cell < end) {
        const child = path[depth] = numbers[cell] | 0;
        nextCell[depth - 1] = cell + 1;
        nextCell[depth] = starts[child];
        depths[child] = ++depth;
      } else {
        this.#hashObject(object, depth--);
        depths[object] = DONE;
      }
    }
  }

  #hashObject(object: number, depth: number): void {
    const { starts, numbers, shapes, shapeOf, blobs } = this.graph;
    const shape = shapeOf[object];
    const { kind, name } = shapes[shape];
    const keyHashes = this.#keyHashes[shape];
    const start = starts[object];
    const count = name === OPAQUE_NAME ? 0 : starts[object + 1] - start;
    const hasher = this.#hasher.reset();
    addPair(hasher, this.#shapeHashes, shape).word(count);
    if (kind === "instance") {
      // A sum, since the order in which a class sets its fields must not affect the hash.
      let low = 0;
      let high = 0;
      for (let index = 0; index < count; index++) {
        const field = addPair(this.#field.reset(), keyHashes, index);
        this.#addCell(field, start + index, depth);
        low = (low + field.finish().low) | 0;
        high = (high + field.high) | 0;
      }
      hasher.word(low).word(high);
    } else if (kind === "buffer") {
      hasher.array(blobs[numbers[start]]);
    } else if (kind === "view") {
      const View = VIEW_CLASSES.get(name)!;
      const { buffer } = blobs[numbers[starts[numbers[start]]]];
      hasher.array(
        new View(
          buffer as ArrayBuffer,
          numbers[start + 1],
          numbers[start + 2] / (View.BYTES_PER_ELEMENT ?? 1),
        ),
      );
    } else {
      for (let index = 0; index < count; index++) {
        if (keyHashes.length > 0) addPair(hasher, keyHashes, index);
        this.#addCell(hasher, start + index, depth);
      }
    }
    this.#hashes[2 * object] = hasher.finish().low;
    this.#hashes[2 * object + 1] = hasher.high;
  }

  #addCell(hasher: Hasher, cell: number, depth: number): void {
    const tag = this.graph.tags[cell];
    const number = this.graph.numbers[cell];
    if (tag === NUMBER) hasher.word(tag).number(number);
    else if (tag === STRING || tag === BIGINT) {
      addPair(hasher.word(tag), this.#stringHashes, number);
    } else if (tag !== OBJECT) hasher.word(tag);
    else if (this.#depths[number] === DONE) addPair(hasher.word(tag), this.#hashes, number);
    else hasher.word(CYCLE).word(depth - this.#depths[number]);
  }
}

function addPair(hasher: Hasher, pairs: Int32Array, index: number): Hasher {
  return hasher.word(pairs[2 * index]).word(pairs[2 * index + 1]);
}

function hashTexts(texts: readonly string[]): Int32Array {
  const pairs = new Int32Array(2 * texts.length);
  const hasher = new Hasher();
  texts.forEach((text, index) => {
    pairs[2 * index] = hasher.reset().text(text).finish().low;
    pairs[2 * index + 1] = hasher.high;
  });
  return pairs;
}
