/**
 * A **pass** brings the world transforms of one kind of entity, simulation or transient, up to
 * date. It meets three kinds of row:
 *
 * - a **dynamic** one has a `WorldTransform`, and is compared with its baseline in every pass;
 * - a **static** one has a `WorldTransform` and `Static`, and is composed when it is marked or its
 *   parent has moved;
 * - an **intermediate** one is any other ancestor. It is visited only for its descendants' sake, and its world
 *   pose is kept in its baseline. To the transient pass, every simulation entity is one.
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
import { RowComposer } from "./compose_rows.ts";
import { IDENTITY, newPose, updatePose } from "./pose.ts";
import { readLocal, readWorld } from "./pose_columns.ts";
import { Moved, Static } from "./static.ts";
import { MOVED, type PassCache, REFRESHED, WORLD_BASELINE } from "./transform_cache.ts";
import { WorldTransform } from "./world_transform.ts";

// Scratch space, which holds nothing from one pass to the next.
const pose = /* @__PURE__ */ newPose();
const unvisited: Row[] = [];

/** One run of a pass. */
export class TransformPass {
  readonly #world: World;
  readonly #transient: boolean;
  readonly #cache: PassCache;
  readonly #anchors: AnchorPoses;
  readonly #hierarchy: Hierarchy;
  readonly #composer: RowComposer;
  /** Entities of either kind with a `Transform`, and with a `WorldTransform`. */
  readonly #anyWithTransform: Query;
  readonly #anyComposed: Query;
  /** The rows that this pass writes, the static ones among them, and those with a `Transform`. */
  readonly #own: Query;
  readonly #static: Query;
  readonly #staticWithTransform: Query;
  readonly #marked: Query;

  constructor(world: World, transient: boolean, cache: PassCache, anchors: AnchorPoses) {
    const ofThisKind = (query: Query): Query => transient ? query.transient() : query.simulated();
    this.#world = world;
    this.#transient = transient;
    this.#cache = cache;
    this.#anchors = anchors;
    this.#hierarchy = world.hierarchy;
    this.#anyWithTransform = world.query(Transform);
    this.#anyComposed = world.query(WorldTransform);
    this.#own = ofThisKind(this.#anyComposed);
    this.#static = this.#own.having(Static);
    this.#staticWithTransform = this.#static.having(Transform);
    this.#marked = ofThisKind(world.query(Moved));
    const hasStatic = ofThisKind(world.query(Static)).count() > 0;
    cache.beginPass();
    this.#composer = new RowComposer(world, cache, hasStatic);
  }

  run(): void {
    const dynamic = this.#own.without(Static);
    this.#composer.findChanges(dynamic.having(Transform));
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
    const { moved } = this.#composer;
    while (moved.length > 0) this.#visitStaticChildren(moved.pop()!);
  }

  /** Composes adjoining rows that have a `Transform`, and first any ancestor that they wait for. */
  #visitSpan(start: Row, end: Row, areStatic: boolean): void {
    const composer = this.#composer;
    for (let row = start; (row = composer.composeRows(row, end, areStatic)) < end;) {
      this.#visit(this.#hierarchy.parentRow(row));
    }
  }

  /** Visits a row of any kind, after those of its ancestors that this pass has not visited yet. */
  #visit(row: Row): void {
    let count = 0;
    for (; !this.#composer.isVisited(row); row = this.#hierarchy.parentRow(row)) {
      this.#cache.reserve(row, row + 1);
      unvisited[count++] = row;
      if (this.#isComposedBySimulation(row)) break;
    }
    while (count > 0) {
      const next = unvisited[--count];
      if (this.#static.includes(next)) this.#visitStatic(next);
      else if (this.#own.includes(next)) this.#visitDynamic(next);
      else this.#visitIntermediate(next);
    }
  }

  /** Whether the row's world pose is the simulation's, which the transient pass takes as it is. */
  #isComposedBySimulation(row: Row): boolean {
    return this.#transient && !isTransient(row) && this.#anyComposed.includes(row);
  }

  #visitDynamic(row: Row): void {
    this.#composer.updateIfChanged(row, this.#hierarchy.parentRow(row), this.#readLocalPose(row));
  }

  #visitStatic(row: Row): void {
    const parent = this.#hierarchy.parentRow(row);
    if (this.#composer.hasFlag(parent, MOVED) || this.#marked.includes(row)) {
      this.#composer.update(row, parent, this.#readLocalPose(row), 0);
    } else {
      this.#cache.columns.stamps[row] = this.#cache.now;
    }
  }

  #visitIntermediate(row: Row): void {
    const cache = this.#cache;
    const composer = this.#composer;
    if (this.#isComposedBySimulation(row)) readWorld(composer.worlds, row, pose);
    else composer.composeUnder(this.#hierarchy.parentRow(row), this.#readLocalPose(row));
    const changed = cache.baseline.updateRow(row, pose);
    const refreshed = changed || !cache.hasBaseline(row, WORLD_BASELINE);
    cache.columns.stamps[row] = cache.now | WORLD_BASELINE | (refreshed ? REFRESHED : 0);
    if (this.#anchors.size === 0) return;
    const lastPose = this.#anchors.get(this.#world.entityAt(row));
    if (lastPose !== undefined && updatePose(pose, lastPose)) composer.noteMoved(row);
  }

  /** Sets `pose`, and gives it. A row without a `Transform` is where its parent is. */
  #readLocalPose(row: Row): Float64Array {
    if (this.#anyWithTransform.includes(row)) readLocal(this.#composer.locals, row, pose);
    else pose.set(IDENTITY);
    return pose;
  }

  #visitStaticChildren(parent: Row): void {
    const hierarchy = this.#hierarchy;
    let child = hierarchy.firstChildRow(parent);
    let found = false;
    while (child !== NO_ROW) {
      const start = child;
      let end = start;
      for (; child === end && this.#staticWithTransform.includes(child); end++) {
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
    if (!found) this.#cache.columns.lacksStaticChild[parent] = 1;
  }

  /** The first static row among a row and its later siblings. */
  #firstStatic(row: Row): Row {
    while (row !== NO_ROW && !this.#static.includes(row)) row = this.#hierarchy.nextSiblingRow(row);
    return row;
  }

  #visitAnchors(): void {
    const composer = this.#composer;
    for (const anchor of this.#anchors.keys()) {
      const row = rowOf(anchor);
      let needed = composer.hasStatic && this.#world.isAlive(anchor) && !this.#own.includes(row);
      if (needed) this.#visit(row);
      // Looking through its children is left until it moves, when that must be done anyway.
      if (needed && composer.hasFlag(row, MOVED)) {
        needed = this.#firstStatic(this.#hierarchy.firstChildRow(row)) !== NO_ROW;
      }
      if (!needed) this.#anchors.delete(anchor);
    }
  }

  /** A static row is marked whenever it may be new to its parent, so the parent learns of it here. */
  #visitMarked(row: Row): void {
    const world = this.#world;
    const composer = this.#composer;
    const parent = this.#hierarchy.parentRow(row);
    world.remove(world.entityAt(row), Moved);
    const hasTransform = this.#staticWithTransform.includes(row);
    if (!hasTransform && !this.#static.includes(row)) return;
    this.#visit(hasTransform ? parent : row);
    if (hasTransform) this.#visitSpan(row, row + 1 as Row, true);
    if (parent === NO_ROW) return;
    this.#cache.columns.lacksStaticChild[parent] = 0;
    if (!composer.hasFlag(parent, WORLD_BASELINE)) return;
    const anchor = world.entityAt(parent);
    if (this.#anchors.has(anchor)) return;
    readLocal(this.#cache.baseline.columns, parent, pose);
    this.#anchors.set(anchor, pose.slice());
  }
}
