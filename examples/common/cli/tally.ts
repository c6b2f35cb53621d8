/** Counts how often each thing happened in a game. */
export class Tally {
  readonly #counts = new Map<string, number>();

  add(items: readonly string[]): void {
    for (const item of items) this.#counts.set(item, (this.#counts.get(item) ?? 0) + 1);
  }

  print(): void {
    for (const item of [...this.#counts.keys()].sort()) {
      console.log(`${String(this.#counts.get(item)).padStart(6)} ${item}`);
    }
  }
}
