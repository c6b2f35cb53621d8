/**
 * Keeps a short list of **candidates** for each client, so that an update does not have to search the
 * world. Each entry and each client has an **anchor**, a recent position that is moved only when its
 * owner has strayed more than a margin from it. While their anchors are farther apart than the range
 * plus two margins, an entry cannot be in range of a client, and it is not tested.
 *
 * @module
 */
import type { Vec3 } from "../../../math/vec3.ts";
import type { Catalog } from "./catalog.ts";
import { IndexList } from "./index_list.ts";

/** As a fraction of the range. A wider margin moves anchors less often, but adds candidates. */
const MARGIN = 0.125;
/** Two margins, and a little for rounding error. */
const REACH = 1 + 2.01 * MARGIN;

/** The entries that may be in range of one client, by ascending index. */
export class Candidates extends IndexList {
  /** The client's anchor. Its `x` is NaN if it has none. */
  readonly anchor = new Float64Array([NaN, 0, 0]);
  /** Entries that go away stay listed, so the list is made again once it is longer than this. */
  maxCount = 0;

  /** Call it in place of `refresh` in an update in which the client has no position. */
  forget(): void {
    this.anchor[0] = NaN;
  }
}

export class Anchors {
  readonly #catalog: Catalog;
  readonly #marginSquared: number;
  readonly #reachSquared: number;
  /** Three numbers for each entry index. */
  #anchors = new Float64Array(0);
  /** The entries whose anchors moved in this update. */
  readonly #moved = new IndexList();

  constructor(catalog: Catalog, range: number) {
    this.#catalog = catalog;
    this.#marginSquared = (MARGIN * range) * (MARGIN * range);
    this.#reachSquared = (REACH * range) * (REACH * range);
  }

  /** `positions` has three numbers for each entry index. An entry whose `x` is NaN is near nothing. */
  update(positions: Float64Array): void {
    const { entries, keptCount } = this.#catalog;
    const { length } = entries;
    this.#renumber(positions.length);
    const anchors = this.#anchors.fill(NaN, 3 * keptCount, 3 * length);
    const marginSquared = this.#marginSquared;
    this.#moved.count = 0;
    for (let index = 1; index < length; index++) {
      const at = 3 * index;
      const x = positions[at], y = positions[at + 1], z = positions[at + 2];
      if (squaredDistance(anchors, index, x, y, z) <= marginSquared) continue;
      anchors[at] = x;
      anchors[at + 1] = y;
      anchors[at + 2] = z;
      if (!Number.isNaN(x)) this.#moved.push(index);
    }
  }

  /** Brings a client's candidates up to date. Call it once in every update. */
  refresh(candidates: Candidates, center: Readonly<Vec3>): void {
    const { anchor, count, maxCount } = candidates;
    const drift = squaredDistance(anchor, 0, center[0], center[1], center[2]);
    const haveManyMoved = 4 * this.#moved.count > this.#catalog.entries.length;
    if (drift <= this.#marginSquared && count <= maxCount && !haveManyMoved) {
      candidates.renumber(this.#catalog);
      this.#addMoved(candidates);
    } else {
      anchor.set(center);
      this.#listAll(candidates);
    }
  }

  #addMoved(candidates: Candidates): void {
    const anchors = this.#anchors;
    const reachSquared = this.#reachSquared;
    const { indexes, count } = this.#moved;
    const x = candidates.anchor[0], y = candidates.anchor[1], z = candidates.anchor[2];
    for (let at = 0; at < count; at++) {
      const index = indexes[at];
      if (squaredDistance(anchors, index, x, y, z) <= reachSquared) candidates.insert(index);
    }
  }

  #listAll(candidates: Candidates): void {
    const anchors = this.#anchors;
    const reachSquared = this.#reachSquared;
    const { length } = this.#catalog.entries;
    const x = candidates.anchor[0], y = candidates.anchor[1], z = candidates.anchor[2];
    candidates.count = 0;
    for (let index = 1; index < length; index++) {
      if (squaredDistance(anchors, index, x, y, z) <= reachSquared) candidates.push(index);
    }
    candidates.maxCount = candidates.count + (candidates.count >> 1) + 16;
  }

  /** Moves each anchor to its entry's new index. */
  #renumber(capacity: number): void {
    const { entries, previousEntries } = this.#catalog;
    const old = this.#anchors;
    if (capacity > old.length) (this.#anchors = new Float64Array(capacity)).set(old);
    if (previousEntries === entries) return;
    const anchors = this.#anchors;
    for (let from = 1; from < previousEntries.length; from++) {
      const { index } = previousEntries[from];
      if (index < 0) continue;
      for (let axis = 0; axis < 3; axis++) anchors[3 * index + axis] = anchors[3 * from + axis];
    }
  }
}

/** From one of `points`, which has three numbers for each index, to `x y z`. */
export function squaredDistance(
  points: Float64Array,
  index: number,
  x: number,
  y: number,
  z: number,
): number {
  const dx = points[3 * index] - x, dy = points[3 * index + 1] - y, dz = points[3 * index + 2] - z;
  return dx * dx + dy * dy + dz * dz;
}
