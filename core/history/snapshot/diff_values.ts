import { isObject } from "../../ecs/tracking/same_contents.ts";
import { show } from "../../errors/checks.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { bytesOf, type Graph } from "../graph/graph.ts";
import { joinSteps, keyStep } from "../graph/path.ts";
import { OPAQUE_NAME, shownName } from "../../ecs/registry/type_registry.ts";

/** Stands for a field, a component or an entity that one side lacks. */
export const ABSENT: unique symbol = Symbol("absent");

/** A graph's roots without a game: each instance is a plain object, tagged with its class's name. */
export function plainRoots(graph: Graph): unknown[] {
  return buildGraph(graph, {
    factoryOf({ name }) {
      const prototype = {
        [Symbol.toStringTag]: shownName(name),
        isInstance: true,
        isOpaque: name === OPAQUE_NAME,
      };
      return {
        prototype,
        decode: (encoded) => Object.assign(Object.create(prototype), { encoded }),
      };
    },
    stateOf: (setName, name) =>
      Object.assign(Object.create({ [Symbol.toStringTag]: setName }), { name }),
  });
}

function kindOf(value: object): string {
  if (Object.getPrototypeOf(value) === null) return "an object with no prototype";
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function describeValue(value: unknown): string {
  if (value === ABSENT) return "absent";
  if (Object.is(value, -0)) return "-0";
  return typeof value === "object" && value !== null ? `[${kindOf(value)}]` : show(value);
}

/** An object's contents by path step. */
function partsOf(value: object): Map<string, unknown> {
  if (value instanceof Date) return new Map([[".getTime()", value.getTime()]]);
  if (value instanceof Map) {
    return new Map(
      [...value].flatMap(([key, item], index): [string, unknown][] =>
        typeof key === "object" && key !== null
          ? [[`.keys()[${index}]`, key], [`.values()[${index}]`, item]]
          : [[`.get(${typeof key === "string" ? JSON.stringify(key) : show(key)})`, item]]
      ),
    );
  }
  const list = value instanceof ArrayBuffer
    ? new Uint8Array(value)
    : value instanceof DataView
    ? bytesOf(value)
    : value;
  if (Symbol.iterator in list && !Array.isArray(list)) {
    return new Map([...list as Iterable<unknown>].map((item, index) => [`[${index}]`, item]));
  }
  if (Array.isArray(value)) {
    const items = Object.entries(value).map((
      [index, item],
    ): [string, unknown] => [`[${index}]`, item]);
    // Only a gap at the end would otherwise go unseen.
    return new Map(
      value.length - 1 in value || value.length === 0
        ? items
        : [...items, [".length", value.length]],
    );
  }
  return new Map(Object.entries(value).map(([key, item]) => [keyStep(key), item]));
}

interface Pair {
  readonly before: unknown;
  readonly after: unknown;
  readonly step: string;
  readonly holder: Pair | undefined;
}

/**
 * Compares values in depth. It remembers the pairs that it has visited, so cycles and sharing cost
 * nothing.
 */
export class ValueDiffer {
  readonly #visited = new Map<object, Set<object>>();

  *compare(
    before: unknown,
    after: unknown,
  ): Generator<[path: string, before: unknown, after: unknown]> {
    const stack: Pair[] = [{ before, after, step: "", holder: undefined }];
    for (let pair; (pair = stack.pop());) {
      const { before, after } = pair;
      if (Object.is(before, after)) continue;
      if (!isObject(before) || !isObject(after) || kindOf(before) !== kindOf(after)) {
        yield [pathOf(pair), before, after];
        continue;
      }
      if (Object.getPrototypeOf(before)?.isOpaque) continue;
      const visited = this.#visited.get(before) ?? new Set();
      if (visited.has(after)) continue;
      this.#visited.set(before, visited.add(after));
      const one = partsOf(before);
      const other = partsOf(after);
      const steps = [...new Set([...one.keys(), ...other.keys()])];
      const isOrdered = !Object.getPrototypeOf(before)?.isInstance;
      const order = [...other.keys()];
      if (
        isOrdered && one.size === steps.length && order.length === steps.length &&
        order.some((step, index) => step !== steps[index])
      ) {
        yield [`${pathOf(pair)} (the order of its keys)`, steps.join(" "), order.join(" ")];
      }
      for (const step of steps.reverse()) {
        stack.push({ before: partAt(one, step), after: partAt(other, step), step, holder: pair });
      }
    }
  }
}

function partAt(parts: Map<string, unknown>, step: string): unknown {
  return parts.has(step) ? parts.get(step) : ABSENT;
}

function pathOf(last: Pair): string {
  const steps: string[] = [];
  for (let pair = last; pair.holder; pair = pair.holder) steps.push(pair.step);
  return joinSteps(steps.reverse());
}
