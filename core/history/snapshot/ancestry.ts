/**
 * Tracks which snapshots are in the game's past. Rewinding to before a snapshot removes it
 * permanently, even if the game later reaches its tick again.
 */
export class Ancestry {
  #serials = new WeakMap<object, number>();
  #lastSerial = 0;
  /** Ranges of serials that a rewind has abandoned, in ascending order. */
  #abandoned: { readonly after: number; readonly through: number }[] = [];

  /** Call it when a snapshot is taken of the present, or has just become the present. */
  add(snapshot: object): void {
    this.#serials.set(snapshot, ++this.#lastSerial);
  }

  has(snapshot: object): boolean {
    const serial = this.#serials.get(snapshot);
    if (serial === undefined) return false;
    const range = this.#abandoned.findLast(({ after }) => after < serial);
    return range === undefined || serial > range.through;
  }

  /** Removes the snapshots that were taken after `snapshot`, which must be in the past. */
  dropAfter(snapshot: object): void {
    const after = this.#serials.get(snapshot)!;
    while (this.#abandoned.length > 0 && this.#abandoned.at(-1)!.after >= after) {
      this.#abandoned.pop();
    }
    if (after < this.#lastSerial) this.#abandoned.push({ after, through: this.#lastSerial });
  }

  clear(): void {
    this.#serials = new WeakMap();
    this.#abandoned = [];
  }
}
