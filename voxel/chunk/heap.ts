/** A priority queue of 32-bit integers, which gives the one with the least priority first. */
export class Heap {
  size = 0;
  /** Each entry's priority, and then its value. */
  #entries = new Int32Array(16);

  /** The least priority. The heap must not be empty. */
  get least(): number {
    return this.#entries[0];
  }

  push(priority: number, value: number): void {
    if (2 * this.size === this.#entries.length) {
      const grown = new Int32Array(4 * this.#entries.length);
      grown.set(this.#entries);
      this.#entries = grown;
    }
    const entries = this.#entries;
    let place = this.size++;
    while (place > 0) {
      const parent = place - 1 >> 1;
      if (entries[2 * parent] <= priority) break;
      entries[2 * place] = entries[2 * parent];
      entries[2 * place + 1] = entries[2 * parent + 1];
      place = parent;
    }
    entries[2 * place] = priority;
    entries[2 * place + 1] = value;
  }

  pop(): number {
    const entries = this.#entries;
    const first = entries[1];
    const size = --this.size;
    const priority = entries[2 * size];
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && entries[2 * child + 2] < entries[2 * child]) child++;
      if (entries[2 * child] >= priority) break;
      entries[2 * place] = entries[2 * child];
      entries[2 * place + 1] = entries[2 * child + 1];
      place = child;
    }
    entries[2 * place] = priority;
    entries[2 * place + 1] = entries[2 * size + 1];
    return first;
  }
}
