/**
 * A **pass** brings the world transforms of one kind of entity, simulation or transient, up to
 * date. It meets three kinds of row:
 *
 * - a **dynamic** one has a `WorldTransform`, and is compared with its shadow in every pass;
 * - a **static** one has a `WorldTransform` and `Static`, and is composed when it is marked or its
 *   parent has moved;
 * - a **bridge** is any other ancestor. It is visited only for its descendants' sake, and its world
 *   pose is kept in its shadow. To the transient pass, every simulation entity is one.
 *
 * Rows are visited in order, and an ancestor that comes later is visited on demand. So there is no
 * plan to rebuild when entities come and go.
 *
 * @module
 */
import {
  type Hierarchy,
  isTransient,
  NO_ROW,
  type Query,
  type Row,
  rowOf,
  type World,
} from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import type { AnchorPoses } from "./anchors.ts";
import { visitPlainRows } from "./plain_rows.ts";
import { compose, copyPose, IDENTITY, keepPose, newPose, POSE_LENGTH } from "./pose.ts";
import {
  type LocalColumns,
  readLocal,
  readWorld,
  type WorldColumns,
  worldDiffers,
  writeWorld,
} from "./pose_columns.ts";
import { Moved, Static } from "./static.ts";
import {
  MOVED,
  type PassCache,
  REFRESHED,
  SHADOWS_LOCAL,
  SHADOWS_WORLD,
} from "./transform_cache.ts";
import { WorldTransform } from "./world_transform.ts";

// Scratch space, which holds nothing from one pass to the next.
const parentPose = newPose(), pose = newPose();
const unvisited: Row[] = [];

/** One run of a pass. */
export class TransformPass {
  readonly #world: World;
  readonly #transient: boolean;
  readonly #cache: PassCache;
  readonly #anchors: AnchorPoses;
  readonly #hierarchy: Hierarchy;
  readonly #locals: LocalColumns;
  readonly #worlds: WorldColumns;
  /** Entities of either kind with a `Transform`, and with a `WorldTransform`. */
  readonly #anyPlaced: Query;
  readonly #anyComposed: Query;
  /** The rows that this pass writes, the static ones among them, and those with a `Transform`. */
  readonly #own: Query;
  readonly #static: Query;
  readonly #placedStatic: Query;
  readonly #marked: Query;
  readonly #hasStatic: boolean;
  /** Whose world pose `parentPose` holds. Siblings tend to come one after another. */
  #loadedParent: number = NO_ROW;
  /** The rows that have moved, and whose static children are still to be visited. */
  readonly #moved: Row[] = [];

  constructor(world: World, transient: boolean, cache: PassCache, anchors: AnchorPoses) {
    const ofThisKind = (query: Query): Query => transient ? query.transient() : query.simulated();
    this.#world = world;
    this.#transient = transient;
    this.#cache = cache;
    this.#anchors = anchors;
    this.#hierarchy = world.hierarchy;
    this.#locals = world.columns(Transform);
    this.#worlds = world.columns(WorldTransform);
    this.#anyPlaced = world.query(Transform);
    this.#anyComposed = world.query(WorldTransform);
    this.#own = ofThisKind(this.#anyComposed);
    this.#static = this.#own.having(Static);
    this.#placedStatic = this.#static.having(Transform);
    this.#marked = ofThisKind(world.query(Moved));
    this.#hasStatic = ofThisKind(world.query(Static)).count() > 0;
  }

  run(): void {
    this.#cache.beginPass();
    parentPose.set(IDENTITY);
    const dynamic = this.#own.without(Static);
    dynamic.having(Transform).spans((start, end) => this.#visitSpan(start, end, false));
    for (const row of dynamic.without(Transform).rows()) this.#visit(row);
    if (this.#anchors.size > 0) this.#visitAnchors();
    this.#followMoved();
    for (const row of this.#marked.rows()) {
      this.#visitMarked(row);
      // At once, while the memory around it is still in the processor's cache.
      this.#followMoved();
    }
  }

  /** Visits the static children of the rows that have moved, and theirs as they move in turn. */
  #followMoved(): void {
    while (this.#moved.length > 0) this.#visitStaticChildren(this.#moved.pop()!);
  }

  /** Visits adjoining rows as `visitPlainRows` takes them, by that fast path where it can. */
  #visitSpan(start: Row, end: Row, areStatic: boolean): void {
    const cache = this.#cache, locals = this.#locals, worlds = this.#worlds;
    const hierarchy = this.#hierarchy, moved = this.#hasStatic ? this.#moved : undefined;
    cache.reserve(end);
    for (let row = start; row < end; row++) {
      row = visitPlainRows(row, end, areStatic, locals, worlds, hierarchy, cache, moved);
      if (row < end) this.#visit(row);
    }
  }

  #isVisited(row: Row): boolean {
    const { stamps, now } = this.#cache;
    return row < stamps.length && stamps[row] >= now;
  }

  /** Visits a row of any kind, after those of its ancestors that this pass has not visited yet. */
  #visit(row: Row): void {
    let count = 0;
    for (; row !== NO_ROW && !this.#isVisited(row); row = this.#hierarchy.parentRow(row)) {
      this.#cache.reserve(row);
      unvisited[count++] = row;
      if (this.#isSettled(row)) break;
    }
    while (count > 0) {
      const next = unvisited[--count];
      if (this.#static.includes(next)) this.#visitStatic(next);
      else if (this.#own.includes(next)) this.#visitDynamic(next);
      else this.#visitBridge(next);
    }
  }

  /** Whether the row's world pose is the simulation's, which the transient pass takes as it is. */
  #isSettled(row: Row): boolean {
    return this.#transient && !isTransient(row) && this.#anyComposed.includes(row);
  }

  #visitDynamic(row: Row): void {
    const cache = this.#cache, parent = this.#hierarchy.parentRow(row);
    this.#readLocalPose(row);
    const changed = keepPose(pose, cache.shadows, row * POSE_LENGTH);
    if (changed || this.#hasFlag(parent, REFRESHED) || !cache.isShadowed(row, SHADOWS_LOCAL)) {
      this.#update(row, parent, SHADOWS_LOCAL);
    } else {
      cache.stamps[row] = cache.now | SHADOWS_LOCAL;
    }
  }

  #visitStatic(row: Row): void {
    const parent = this.#hierarchy.parentRow(row);
    if (this.#hasFlag(parent, MOVED) || this.#marked.includes(row)) {
      this.#readLocalPose(row);
      this.#update(row, parent, 0);
    } else {
      this.#cache.stamps[row] = this.#cache.now;
    }
  }

  #visitBridge(row: Row): void {
    const cache = this.#cache;
    if (this.#isSettled(row)) {
      readWorld(this.#worlds, row, pose);
    } else {
      this.#loadParent(this.#hierarchy.parentRow(row));
      this.#readLocalPose(row);
      compose(parentPose, pose, pose);
    }
    const changed = keepPose(pose, cache.shadows, row * POSE_LENGTH);
    const refreshed = changed || !cache.isShadowed(row, SHADOWS_WORLD);
    cache.stamps[row] = cache.now | SHADOWS_WORLD | (refreshed ? REFRESHED : 0);
    if (this.#anchors.size === 0) return;
    const lastPose = this.#anchors.get(this.#world.entityAt(row));
    if (lastPose !== undefined && keepPose(pose, lastPose, 0)) this.#noteMoved(row);
  }

  /** Composes a row from the local pose in `pose`, stores the result and stamps the row. */
  #update(row: Row, parent: Row, shadow: number): void {
    if (parent !== this.#loadedParent) this.#loadParent(parent);
    compose(parentPose, pose, pose);
    this.#cache.stamps[row] = this.#cache.now | shadow | REFRESHED;
    if (this.#hasStatic && worldDiffers(this.#worlds, row, pose)) this.#noteMoved(row);
    writeWorld(this.#worlds, row, pose);
  }

  #loadParent(parent: Row): void {
    this.#loadedParent = parent;
    if (parent === NO_ROW) copyPose(IDENTITY, 0, parentPose);
    else if (!this.#hasFlag(parent, SHADOWS_WORLD)) readWorld(this.#worlds, parent, parentPose);
    else copyPose(this.#cache.shadows, parent * POSE_LENGTH, parentPose);
  }

  #readLocalPose(row: Row): void {
    if (this.#anyPlaced.includes(row)) readLocal(this.#locals, row, pose);
    else copyPose(IDENTITY, 0, pose);
  }

  #hasFlag(row: Row, flag: number): boolean {
    return row !== NO_ROW && (this.#cache.stamps[row] & flag) !== 0;
  }

  #noteMoved(row: Row): void {
    this.#cache.stamps[row] |= MOVED;
    if (this.#cache.lacksStaticChild[row] === 0) this.#moved.push(row);
  }

  #visitStaticChildren(parent: Row): void {
    const hierarchy = this.#hierarchy;
    let child = hierarchy.firstChildRow(parent), found = false;
    while (child !== NO_ROW) {
      const start = child;
      let end = start;
      for (; child === end && this.#placedStatic.includes(child); end++) {
        child = hierarchy.nextSiblingRow(child);
      }
      if (end > start) {
        found = true;
        this.#visitSpan(start, end, true);
        continue;
      }
      if (this.#static.includes(child)) {
        found = true;
        this.#visit(child);
      }
      child = hierarchy.nextSiblingRow(child);
    }
    if (!found) this.#cache.lacksStaticChild[parent] = 1;
  }

  /** The first static row among a row and its later siblings. */
  #firstStatic(row: Row): Row {
    while (row !== NO_ROW && !this.#static.includes(row)) row = this.#hierarchy.nextSiblingRow(row);
    return row;
  }

  #visitAnchors(): void {
    for (const anchor of this.#anchors.keys()) {
      const row = rowOf(anchor);
      let needed = this.#hasStatic && this.#world.isAlive(anchor) && !this.#own.includes(row);
      if (needed) this.#visit(row);
      // Looking through its children is left until it moves, when that must be done anyway.
      if (needed && this.#hasFlag(row, MOVED)) {
        needed = this.#firstStatic(this.#hierarchy.firstChildRow(row)) !== NO_ROW;
      }
      if (!needed) this.#anchors.delete(anchor);
    }
  }

  /** A static row is marked whenever it may be new to its parent, so the parent learns of it here. */
  #visitMarked(row: Row): void {
    const world = this.#world, cache = this.#cache, parent = this.#hierarchy.parentRow(row);
    world.remove(world.entityAt(row), Moved);
    const isPlaced = this.#placedStatic.includes(row);
    if (!isPlaced && !this.#static.includes(row)) return;
    this.#visit(isPlaced ? parent : row);
    if (isPlaced) this.#visitSpan(row, row + 1 as Row, true);
    if (parent === NO_ROW) return;
    cache.lacksStaticChild[parent] = 0;
    if (!this.#hasFlag(parent, SHADOWS_WORLD)) return;
    const anchor = world.entityAt(parent), at = parent * POSE_LENGTH;
    if (!this.#anchors.has(anchor)) {
      this.#anchors.set(anchor, cache.shadows.slice(at, at + POSE_LENGTH));
    }
  }
}
