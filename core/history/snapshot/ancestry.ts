/**
 * Tracks which snapshots are in the game's past. Rewinding to before a snapshot removes it
 * permanently, even if the game later reaches its tick again.
 */
export class Ancestry {
  #serials = new WeakMap<object, number>();
  #lastSerial = 0;
  /** Ranges of serials that a rewind has abandoned, in ascending order. */
  #abandoned: { readonly after: number; readonly through: number }[] = [];

  /** Snapshots up to a serial are abandoned if they are later than its tick. Both ascend. */
  #branches: { readonly through: number; readonly tick: number }[] = [];

  /** Call it when a snapshot is taken of the present, or has just become the present. */
  add(snapshot: object): void {
    this.#serials.set(snapshot, ++this.#lastSerial);
  }

  has(snapshot: { readonly tick: number }): boolean {
    const serial = this.#serials.get(snapshot);
    if (serial === undefined) return false;
    const branch = this.#branches.find(({ through }) => serial <= through);
    if (branch && snapshot.tick > branch.tick) return false;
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

  /** Removes the snapshots of later ticks. */
  dropAfterTick(tick: number): void {
    const branches = this.#branches;
    while (branches.length > 0 && branches.at(-1)!.tick >= tick) branches.pop();
    const through = this.#lastSerial;
    if (through > (branches.at(-1)?.through ?? 0)) branches.push({ through, tick });
  }

  clear(): void {
    this.#branches = [];
    this.#serials = new WeakMap();
    this.#abandoned = [];
  }
}
