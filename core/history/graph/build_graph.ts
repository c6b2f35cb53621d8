import {
  BIGINT,
  FALSE,
  type Graph,
  HOLE,
  NULL,
  NUMBER,
  OBJECT,
  type Shape,
  STRING,
  TRUE,
  VIEW_CLASSES,
} from "./graph.ts";

/** How to make the instances of one shape. */
export interface InstanceFactory {
  /** The prototype of an "instance". */
  readonly prototype?: object;
  /** Runs on an "instance" once everything in its level has its fields. */
  readonly finish?: (instance: Record<string, unknown>) => void;
  /** Makes a "codec" from its data. */
  readonly decode?: (data: unknown) => unknown;
}

/** Turns the names in a graph into a game's classes and states. It may throw to refuse one. */
export interface Resolver {
  factoryOf(shape: Shape): InstanceFactory;
  stateOf(setName: string, name: string): object;
}

/** Makes new copies of a graph's roots. */
export function buildGraph(graph: Graph, resolver: Resolver): unknown[] {
  return new GraphReader(graph, resolver).read();
}

/** Defines a field without running a setter, which for `__proto__` would change the prototype. */
export function defineField(object: object, key: string, value: unknown): void {
  Object.defineProperty(object, key, {
    value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
}

/** The most fields that V8 lets computed keys add to an object before it makes it a dictionary. */
const MAX_FAST_FIELDS = 12;

interface ShapeBuilder extends InstanceFactory {
  readonly kind: Shape["kind"];
  readonly keys: readonly string[];
  /** Whether assigning some key would reach the prototype. */
  readonly mustDefine: boolean;
  isFirstWide: boolean;
}

class GraphReader {
  readonly #objects: unknown[];
  readonly #builders: ShapeBuilder[];

  constructor(readonly graph: Graph, readonly resolver: Resolver) {
    this.#objects = new Array(graph.shapeOf.length).fill(undefined);
    this.#builders = graph.shapes.map((shape) => {
      const { kind, keys } = shape;
      const { prototype, finish, decode } = kind === "instance" || kind === "codec"
        ? resolver.factoryOf(shape)
        : {} as InstanceFactory;
      const mustDefine = keys.some((key) => key in (prototype ?? Object.prototype));
      return {
        kind,
        keys,
        prototype,
        finish,
        decode,
        mustDefine,
        isFirstWide: keys.length > MAX_FAST_FIELDS,
      };
    });
  }

  read(): unknown[] {
    const { levels, shapeOf, starts } = this.graph;
    const objects = this.#objects;
    const builders = this.#builders;
    const anyToFinish = builders.some((builder) => builder.finish);
    for (let level = levels.length - 2; level >= 0; level--) {
      const start = Math.max(1, levels[level]);
      const end = levels[level + 1];
      for (let index = start; index < end; index++) {
        const { kind, prototype } = builders[shapeOf[index]];
        if (kind === "instance") objects[index] = Object.create(prototype!);
        else objects[index] ??= this.#make(index);
      }
      for (let index = start; index < end; index++) {
        const builder = builders[shapeOf[index]];
        if (builder.keys.length > 0) {
          this.#fillFields(objects[index] as Record<string, unknown>, builder, starts[index]);
        } else this.#fillItems(index, builder);
      }
      // Backwards, so that the objects that one refers to are mostly finished before it is.
      for (let index = end - 1; anyToFinish && index >= start; index--) {
        builders[shapeOf[index]].finish?.(objects[index] as Record<string, unknown>);
      }
    }
    const roots = new Array(starts[1]);
    for (let cell = 0; cell < roots.length; cell++) roots[cell] = this.#valueAt(cell);
    return roots;
  }

  /** Makes any object but an instance, empty if it is one that can take part in a cycle. */
  #make(index: number): unknown {
    const { graph } = this;
    const builder = this.#builders[graph.shapeOf[index]];
    const cell = graph.starts[index];
    switch (builder.kind) {
      case "object":
        return {};
      case "array":
        return [];
      case "bare":
        return Object.create(null);
      case "set":
        return new Set();
      case "map":
        return new Map();
      case "date":
        return new Date(graph.numbers[cell]);
      case "buffer":
        return graph.blobs[graph.numbers[cell]].slice().buffer;
      case "view": {
        const View = VIEW_CLASSES.get(graph.shapes[graph.shapeOf[index]].name)!;
        const { numbers } = graph;
        const buffer = this.#objects[numbers[cell]] ??= this.#make(numbers[cell]);
        return new View(
          buffer as ArrayBuffer,
          numbers[cell + 1],
          numbers[cell + 2] / (View.BYTES_PER_ELEMENT ?? 1),
        );
      }
      case "state":
        return this.resolver.stateOf(
          this.#valueAt(cell) as string,
          this.#valueAt(cell + 1) as string,
        );
      case "codec":
        return builder.decode!(this.#valueAt(cell));
    }
  }

  #fillItems(index: number, { kind }: ShapeBuilder): void {
    const { starts } = this.graph;
    const object = this.#objects[index];
    const start = starts[index];
    const end = starts[index + 1];
    if (kind === "array") {
      for (let cell = start; cell < end; cell++) {
        if (this.graph.tags[cell] === HOLE) (object as unknown[]).length++;
        else (object as unknown[]).push(this.#valueAt(cell));
      }
    } else if (kind === "set") {
      for (let cell = start; cell < end; cell++) (object as Set<unknown>).add(this.#valueAt(cell));
    } else if (kind === "map") {
      for (let cell = start; cell < end; cell += 2) {
        (object as Map<unknown, unknown>).set(this.#valueAt(cell), this.#valueAt(cell + 1));
      }
    }
  }

  #fillFields(fields: Record<string, unknown>, builder: ShapeBuilder, start: number): void {
    const { keys } = builder;
    if (builder.mustDefine || builder.isFirstWide) {
      // Defining the first one's fields also keeps a wide class from becoming a slow dictionary.
      for (let key = 0; key < keys.length; key++) {
        defineField(fields, keys[key], this.#valueAt(start + key));
      }
      builder.isFirstWide = false;
    } else {
      for (let key = 0; key < keys.length; key++) fields[keys[key]] = this.#valueAt(start + key);
    }
  }

  #valueAt(cell: number): unknown {
    const { tags, numbers, strings } = this.graph;
    const tag = tags[cell];
    const number = numbers[cell];
    if (tag === NUMBER) return number;
    if (tag === OBJECT) return this.#objects[number | 0];
    if (tag === STRING) return strings[number | 0];
    if (tag === TRUE || tag === FALSE) return tag === TRUE;
    return tag === BIGINT ? parseBigInt(strings[number]) : tag === NULL ? null : undefined;
  }
}

function parseBigInt(digits: string): bigint {
  return digits.startsWith("-") ? -BigInt(`0x${digits.slice(1)}`) : BigInt(`0x${digits}`);
}
