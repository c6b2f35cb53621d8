/**
 * Interest by radius. A **group** is an entity, its **leader**, with the descendants that are close
 * to it. A group enters and leaves as one, so that a cart never arrives without its wheels.
 *
 * @module
 */
import type { Entity } from "../../../ecs/entity/entity.ts";
import type { Vec3, Vec3Like } from "../../../math/vec3.ts";
import type { RadiusInterest } from "../../protocol/protocol.ts";
import type { Schema } from "../../protocol/schema.ts";
import type { Catalog, Entry } from "./catalog.ts";
import { Locator } from "./locator.ts";

/** The default hysteresis, and the greatest distance from a leader, as fractions of the radius. */
const HYSTERESIS = 0.1;
const GROUP_REACH = 0.1;
const NO_POSITION = -1;

/** The part of `Selection` that `Nearby` uses. */
interface Chooser {
  had(entry: Entry): boolean;
  add(entry: Entry): void;
}

/** Finds the groups near a point, in a hashed grid that is built again for each update. */
export class Nearby {
  readonly radius: number;
  /** The distance beyond which an entity leaves. It is also the size of a cell. */
  readonly #outerRadius: number;
  readonly #catalog: Catalog;
  readonly #locator: Locator;
  readonly #point = new Float64Array(3);
  /** The entries that have no position. */
  readonly #everywhere: Entry[] = [];
  /** By entry index: its position, its leader's index or `NO_POSITION`, and a leader's bucket. */
  #positions = new Float64Array(0);
  #leaders = new Int32Array(0);
  #buckets = new Int32Array(0);
  /** The leaders' indexes and positions, sorted by bucket, and where each bucket starts. */
  #sortedIndexes = new Int32Array(0);
  #sortedPositions = new Float64Array(0);
  #starts = new Int32Array(0);
  /** By bucket, the last search that read it. Two of a search's cells can share a bucket. */
  #lastSearches = new Float64Array(0);
  #search = 0;
  /** The leaders that the last search found, and their squared distances. */
  #foundIndexes = new Int32Array(0);
  #foundSquares = new Float64Array(0);

  constructor(schema: Schema, interest: RadiusInterest, catalog: Catalog) {
    const { radius, hysteresis = HYSTERESIS * radius } = interest;
    this.radius = radius;
    this.#outerRadius = radius + hysteresis;
    this.#catalog = catalog;
    this.#locator = new Locator(schema, interest);
  }

  positionOf(entity: Entity): Vec3 | undefined {
    const point = this.#point;
    return this.#locator.locate(entity, point, 0) ? [point[0], point[1], point[2]] : undefined;
  }

  isWithinRadius(center: Readonly<Vec3> | undefined, point: Vec3Like): boolean {
    return isWithin(center, point, this.radius);
  }

  /** Whether an entry is close enough to `center` to stay. */
  isWithinOuterRadius(center: Readonly<Vec3> | undefined, { index }: Entry): boolean {
    if (this.#leaders[index] === NO_POSITION) return false;
    const at = 3 * this.#leaders[index];
    return isWithin(center, this.#positions.subarray(at, at + 3), this.#outerRadius);
  }

  /** Call it after updating the catalog. */
  update(): void {
    const { entries, children } = this.#catalog;
    if (entries.length > this.#leaders.length) this.#grow(entries.length);
    this.#everywhere.length = 0;
    for (let index = 1; index < entries.length; index++) {
      const entry = entries[index];
      const hasPosition = this.#locator.locate(entry.entity, this.#positions, 3 * index);
      entry.nextInGroup = undefined;
      this.#leaders[index] = hasPosition ? index : NO_POSITION;
      if (!hasPosition) this.#everywhere.push(entry);
    }
    for (const child of children) this.#joinGroup(child);
    this.#sortLeaders(entries.length);
  }

  /** Selects what has no position, and the groups that are in range of `center`. */
  select(center: Readonly<Vec3> | undefined, selection: Chooser): void {
    for (const entry of this.#everywhere) selection.add(entry);
    if (!center) return;
    const { entries } = this.#catalog;
    const innerSquared = this.radius * this.radius;
    this.#point.set(center);
    const count = this.#findLeaders();
    for (let at = 0; at < count; at++) {
      let entry: Entry | undefined = entries[this.#foundIndexes[at]];
      if (!selection.had(entry) && this.#foundSquares[at] > innerSquared) continue;
      for (; entry; entry = entry.nextInGroup) selection.add(entry);
    }
  }

  /** Finds the leaders within the outer radius of `#point`, and returns how many there are. */
  #findLeaders(): number {
    const point = this.#point;
    const cellX = this.#cellOf(point[0]);
    const cellY = this.#cellOf(point[1]);
    const cellZ = this.#cellOf(point[2]);
    const search = ++this.#search;
    let count = 0;
    for (let x = cellX - 1; x <= cellX + 1; x++) {
      for (let y = cellY - 1; y <= cellY + 1; y++) {
        for (let z = cellZ - 1; z <= cellZ + 1; z++) {
          const bucket = this.#bucketOf(x, y, z);
          const isEmpty = this.#starts[bucket] === this.#starts[bucket + 1];
          if (isEmpty || this.#lastSearches[bucket] === search) continue;
          this.#lastSearches[bucket] = search;
          count = this.#findIn(bucket, count);
        }
      }
    }
    return count;
  }

  #findIn(bucket: number, count: number): number {
    const positions = this.#sortedPositions;
    const indexes = this.#sortedIndexes;
    const foundIndexes = this.#foundIndexes;
    const foundSquares = this.#foundSquares;
    const centerX = this.#point[0], centerY = this.#point[1], centerZ = this.#point[2];
    const outerSquared = this.#outerRadius * this.#outerRadius;
    const end = this.#starts[bucket + 1];
    for (let at = this.#starts[bucket]; at < end; at++) {
      const x = positions[3 * at] - centerX;
      const y = positions[3 * at + 1] - centerY;
      const z = positions[3 * at + 2] - centerZ;
      const squared = x * x + y * y + z * z;
      // Always written, and kept only if it is in range, because a branch here is unpredictable.
      foundIndexes[count] = indexes[at];
      foundSquares[count] = squared;
      count += +(squared <= outerSquared);
    }
    return count;
  }

  #joinGroup(child: Entry): void {
    const positions = this.#positions;
    const leaderIndex = this.#leaders[child.parent!.index];
    if (leaderIndex === NO_POSITION) return;
    const x = positions[3 * child.index] - positions[3 * leaderIndex];
    const y = positions[3 * child.index + 1] - positions[3 * leaderIndex + 1];
    const z = positions[3 * child.index + 2] - positions[3 * leaderIndex + 2];
    const reach = GROUP_REACH * this.radius;
    if (!(x * x + y * y + z * z <= reach * reach)) return;
    const leader = this.#catalog.entries[leaderIndex];
    this.#leaders[child.index] = leaderIndex;
    child.nextInGroup = leader.nextInGroup;
    leader.nextInGroup = child;
  }

  /** A counting sort. */
  #sortLeaders(count: number): void {
    const positions = this.#positions;
    const starts = this.#starts.fill(0);
    for (let index = 1; index < count; index++) {
      if (this.#leaders[index] !== index) continue;
      const bucket = this.#buckets[index] = this.#bucketOf(
        this.#cellOf(positions[3 * index]),
        this.#cellOf(positions[3 * index + 1]),
        this.#cellOf(positions[3 * index + 2]),
      );
      starts[bucket]++;
    }
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    for (let index = 1; index < count; index++) {
      if (this.#leaders[index] !== index) continue;
      const at = --starts[this.#buckets[index]];
      this.#sortedIndexes[at] = index;
      for (let axis = 0; axis < 3; axis++) {
        this.#sortedPositions[3 * at + axis] = positions[3 * index + axis];
      }
    }
  }

  #cellOf(coordinate: number): number {
    return Math.floor(coordinate / this.#outerRadius) | 0;
  }

  /** Cells that share a bucket only add candidates, which the distance then rules out. */
  #bucketOf(x: number, y: number, z: number): number {
    const hash = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b) + Math.imul(z, 0xc2b2ae35);
    return hash >>> Math.clz32(this.#leaders.length - 1);
  }

  #grow(count: number): void {
    const capacity = 1 << 32 - Math.clz32(count);
    this.#positions = new Float64Array(3 * capacity);
    this.#leaders = new Int32Array(capacity);
    this.#buckets = new Int32Array(capacity);
    this.#sortedIndexes = new Int32Array(capacity);
    this.#sortedPositions = new Float64Array(3 * capacity);
    this.#starts = new Int32Array(capacity + 1);
    this.#lastSearches = new Float64Array(capacity);
    this.#foundIndexes = new Int32Array(capacity);
    this.#foundSquares = new Float64Array(capacity);
  }
}

function isWithin(center: Readonly<Vec3> | undefined, point: Vec3Like, distance: number): boolean {
  if (!center) return false;
  const x = point[0] - center[0], y = point[1] - center[1], z = point[2] - center[2];
  return x * x + y * y + z * z <= distance * distance;
}
