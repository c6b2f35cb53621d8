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
   * Every node, each after all that lead to it. Of those that are ready, the one of lowest `rank`
   * goes first. Nodes that a cycle blocks are left out.
   */
  sort(rank: (node: number) => number): number[] {
    const waitingOn = this.#next.map(() => 0);
    for (const targets of this.#next) for (const target of targets) waitingOn[target]++;
    const ready = waitingOn.flatMap((count, node) => count === 0 ? [node] : []), sorted = [];
    while (ready.length > 0) {
      const node = ready.sort((a, b) => rank(b) - rank(a)).pop()!;
      sorted.push(node);
      for (const target of this.#next[node]) if (--waitingOn[target] === 0) ready.push(target);
    }
    return sorted;
  }

  /** The nodes of one cycle, in order, given what `sort` managed. Empty if there is none. */
  findCycle(sorted: readonly number[]): number[] {
    const done = new Set(sorted),
      blocked = [...this.#next.keys()].filter((node) => !done.has(node));
    if (blocked.length === 0) return [];
    // Every blocked node waits on another, so walking backwards must come round.
    const path: number[] = [];
    let node = blocked[0];
    while (!path.includes(node)) {
      path.push(node);
      node = blocked.find((earlier) => this.#next[earlier].includes(node))!;
    }
    return [node, ...path.slice(path.indexOf(node) + 1).reverse()];
  }

  /** The nodes that `from` leads to, by any path. */
  reachableFrom(from: number): Set<number> {
    const reached = new Set(this.#next[from]);
    for (const node of reached) for (const target of this.#next[node]) reached.add(target);
    return reached;
  }
}
