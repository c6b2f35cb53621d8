import { Bitset } from "../../ecs/entity/bitset.ts";

/** A directed graph of "runs before", over numbered nodes. */
export class OrderGraph {
  readonly #next: number[][] = [];

  addNode(): number {
    return this.#next.push([]) - 1;
  }

  addEdge(from: number, to: number): void {
    this.#next[from].push(to);
  }

  /**
   * Sorts the nodes topologically. Among the nodes that are ready, one that satisfies `goesFirst`
   * comes next, or else the lowest. Nodes that a cycle blocks are left out.
   */
  sort(goesFirst: (node: number) => boolean): number[] {
    const waitingOn = this.#next.map(() => 0);
    const sorted: number[] = [];
    for (const targets of this.#next) for (const target of targets) waitingOn[target]++;
    const runFirst: number[] = [];
    const ready = new Bitset();
    const markReady = (node: number) => goesFirst(node) ? runFirst.push(node) : ready.add(node);
    waitingOn.forEach((count, node) => count === 0 && markReady(node));
    for (let node; (node = runFirst.pop() ?? ready.firstFrom(0)) >= 0;) {
      ready.delete(node);
      sorted.push(node);
      for (const target of this.#next[node]) if (--waitingOn[target] === 0) markReady(target);
    }
    return sorted;
  }

  /** The nodes of one cycle, in order, given the result of `sort`. Empty if there is none. */
  findCycle(sorted: readonly number[]): number[] {
    const done = new Set(sorted);
    const blocked = [...this.#next.keys()].filter((node) => !done.has(node));
    if (blocked.length === 0) return [];
    // Every blocked node waits on another, so walking backwards must reach a cycle.
    const path: number[] = [];
    let node = blocked[0];
    while (!path.includes(node)) {
      path.push(node);
      node = blocked.find((earlier) => this.#next[earlier].includes(node))!;
    }
    return [node, ...path.slice(path.indexOf(node) + 1).reverse()];
  }

  /**
   * For each of `nodes`, a bit for each of them that it leads to by any path, in the same order.
   * The graph must have no cycle.
   */
  reachability(nodes: readonly number[]): bigint[] {
    const bitOf = new Map(nodes.map((node, index) => [node, 1n << BigInt(index)]));
    const reached = this.#next.map(() => 0n);
    for (const node of this.sort(() => true).reverse()) {
      for (const target of this.#next[node]) {
        reached[node] |= reached[target] | (bitOf.get(target) ?? 0n);
      }
    }
    return nodes.map((node) => reached[node]);
  }
}
