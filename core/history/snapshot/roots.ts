/**
 * The **roots** of a state's object graph are its class components, resources and events, in one
 * list. Each section writes, checks and reads its own range of that list, in the order of the
 * sections.
 *
 * @module
 */
import type { Class } from "../../ecs/component/component.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import { show } from "../../errors/checks.ts";
import { buildGraph } from "../graph/build_graph.ts";
import { captureGraph } from "../graph/capture_graph.ts";
import type { Graph } from "../graph/graph.ts";
import { expect, malformed } from "../save/body.ts";
import { classOfRoot } from "../save/check_graph.ts";
import type { ClassResolver } from "./class_resolver.ts";

/** A range of consecutive roots. */
export interface RootGroup {
  /** Describes a root's owner, for an error, such as `" (a resource)"`. */
  describe(indexInGroup: number): string;
  /** Whether it is known that none of them is listed twice, so that check can be skipped. */
  readonly isDistinct?: boolean;
  /** Receives the graph, and the group's range among its roots. */
  onCaptured?(graph: Graph, start: number, end: number): void;
}

export class RootWriter {
  readonly #roots: unknown[] = [];
  readonly #groups: { readonly group: RootGroup; readonly start: number; readonly end: number }[] =
    [];

  /** `list` pushes the group's roots onto the array that it gets. */
  add(group: RootGroup, list: (roots: unknown[]) => void): void {
    const start = this.#roots.length;
    list(this.#roots);
    this.#groups.push({ group, start, end: this.#roots.length });
  }

  capture(registry: TypeRegistry, thorough: boolean): Graph {
    const roots = this.#roots;
    const distinct = this.#groups.filter(({ group }) => group.isDistinct)
      .map(({ start, end }): [number, number] => [start, end]);
    const nameRoot = (index: number): [string, string] => {
      const { group, start } = this.#groups.find(({ end }) => index < end)!;
      return [registry.nameOf((roots[index] as object).constructor), group.describe(index - start)];
    };
    const graph = captureGraph(roots, { registry, nameRoot, thorough, distinct });
    for (const { group, start, end } of this.#groups) group.onCaptured?.(graph, start, end);
    return graph;
  }
}

/** A class that is not registered fails later, in the graph, which can say more about it. */
export function savedName(registry: TypeRegistry, type: Class): string {
  return registry.byType.get(type)?.name ?? `unregistered ${type.name}`;
}

const WRONG_COUNT = "it has too many or too few objects";

export class RootChecker {
  #next = 0;

  constructor(readonly graph: Graph) {}

  /**
   * Throws unless the next `count` roots are instances of the named class, or of any class if there
   * is no name.
   */
  expect(count: number, name?: string): void {
    const end = this.#next + count;
    expect(end <= this.graph.starts[1], WRONG_COUNT);
    for (; this.#next < end; this.#next++) {
      const found = classOfRoot(this.graph, this.#next);
      if (name === undefined) expect(found !== undefined, "a sent event has no class");
      else if (found !== name) throw malformed(`it has something else in place of a ${show(name)}`);
    }
  }

  /** Passes over `count` roots that are not instances, which their section checks in a restore. */
  skip(count: number): void {
    this.#next += count;
    expect(this.#next <= this.graph.starts[1], WRONG_COUNT);
  }

  expectEnd(): void {
    expect(this.#next === this.graph.starts[1], WRONG_COUNT);
  }
}

export class RootReader {
  /** New objects for all the roots. */
  readonly all: readonly object[];
  #next = 0;

  constructor(readonly graph: Graph, readonly resolver: ClassResolver) {
    this.all = buildGraph(graph, resolver) as object[];
  }

  /** Skips `count` roots, and returns where they start in `all`. */
  skip(count: number): number {
    const start = this.#next;
    this.#next += count;
    return start;
  }

  take(count: number): object[] {
    const start = this.skip(count);
    return this.all.slice(start, start + count);
  }

  /**
   * Takes the roots of one saved class. It returns none if the class has since become transient.
   */
  takeInstances(name: string, count: number): { type: Class; instances: object[] } {
    const type = this.resolver.registrationOf(name).type as Class;
    const instances = this.take(count);
    return { type, instances: this.resolver.registry.isTransient(type) ? [] : instances };
  }
}
