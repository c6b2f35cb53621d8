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
import { Anchors, type Candidates, squaredDistance } from "./anchors.ts";
import type { Catalog, Entry } from "./catalog.ts";
import type { IndexList } from "./index_list.ts";
import { Locator } from "./locator.ts";

/** The default hysteresis, and the greatest distance from a leader, as fractions of the radius. */
const HYSTERESIS = 0.1;
const GROUP_REACH = 0.1;
const NO_POSITION = -1;

/** Finds the groups that are in range of each client. */
export class Nearby {
  readonly radius: number;
  /** The entries that have no position. */
  readonly everywhere: Entry[] = [];
  /** By entry index, 1 if it is public and brings no parent and no group with it, or else 0. */
  standsAlone = new Uint8Array(0);
  /** The distance beyond which an entity leaves. */
  readonly #outerRadius: number;
  readonly #anchors: Anchors;
  readonly #catalog: Catalog;
  readonly #locator: Locator;
  readonly #point = new Float64Array(3);
  /** By entry index: its position, whose `x` is NaN unless it is a leader. */
  #positions = new Float64Array(0);
  /** By entry index: its leader's index, or `NO_POSITION`. */
  #leaders = new Int32Array(0);

  constructor(schema: Schema, interest: RadiusInterest, catalog: Catalog) {
    const { radius, hysteresis = HYSTERESIS * radius } = interest;
    this.radius = radius;
    this.#outerRadius = radius + hysteresis;
    this.#anchors = new Anchors(catalog, this.#outerRadius);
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
    if (entries.length > this.#leaders.length) this.#grow(2 * entries.length);
    const positions = this.#positions;
    const leaders = this.#leaders;
    const { standsAlone, everywhere } = this;
    everywhere.length = 0;
    for (let index = 1; index < entries.length; index++) {
      const entry = entries[index];
      entry.nextInGroup = undefined;
      standsAlone[index] = entry.isPublic && !entry.parent ? 1 : 0;
      leaders[index] = index;
      if (this.#locator.locate(entry.entity, positions, 3 * index)) continue;
      leaders[index] = NO_POSITION;
      positions[3 * index] = NaN;
      everywhere.push(entry);
    }
    for (const child of children) this.#joinGroup(child);
    this.#anchors.update(positions);
  }

  /**
   * Lists the leaders that are in range of a client, by ascending index. The client had those for
   * which `hadTurns` holds `turn`. Call it once in every update.
   */
  findLeaders(
    center: Readonly<Vec3> | undefined,
    candidates: Candidates,
    hadTurns: Int32Array,
    turn: number,
    into: IndexList,
  ): void {
    into.count = 0;
    if (!center) return candidates.forget();
    this.#anchors.refresh(candidates, center);
    const positions = this.#positions;
    const innerSquared = this.radius * this.radius;
    const outerSquared = this.#outerRadius * this.#outerRadius;
    const x = center[0], y = center[1], z = center[2];
    const { indexes, count } = candidates;
    const found = into.reserve(count);
    let foundCount = 0;
    for (let at = 0; at < count; at++) {
      const index = indexes[at];
      const squared = squaredDistance(positions, index, x, y, z);
      const stays = +(squared <= outerSquared) & +(hadTurns[index] === turn);
      // Always written, and kept only if it is in range, because a branch here is unpredictable.
      found[foundCount] = index;
      foundCount += stays | +(squared <= innerSquared);
    }
    into.count = foundCount;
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
    this.standsAlone[leaderIndex] = 0;
    positions[3 * child.index] = NaN;
    child.nextInGroup = leader.nextInGroup;
    leader.nextInGroup = child;
  }

  #grow(capacity: number): void {
    this.#positions = new Float64Array(3 * capacity);
    this.#leaders = new Int32Array(capacity);
    this.standsAlone = new Uint8Array(capacity);
  }
}

function isWithin(center: Readonly<Vec3> | undefined, point: Vec3Like, distance: number): boolean {
  if (!center) return false;
  const x = point[0] - center[0], y = point[1] - center[1], z = point[2] - center[2];
  return x * x + y * y + z * z <= distance * distance;
}
