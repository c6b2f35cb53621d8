/**
 * A **point** is an entity with its world position at one moment. The index works on lists of points
 * in row order, so sorting their indexes sorts the entities.
 *
 * @module
 */
import { type Entity, NO_ROW, type Query, type Row, rowOf, type World } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { X, Y, Z } from "../world_transform/pose.ts";
import type { LocalColumns } from "../world_transform/pose_columns.ts";
import { AncestorPoses } from "./ancestor_poses.ts";

/** A point is four adjoining numbers, x, y, z and the entity, so that it costs one cache miss. */
export const POINT_LENGTH = 4;
export const ENTITY = 3;

/** A box as its least x, y and z, followed by its greatest. */
export type Box = Float64Array;

// Scratch space, which holds nothing from one call to the next.
const finiteBox: Box = /* @__PURE__ */ new Float64Array(6);

export class PointList {
  values: Float64Array = new Float64Array(0);
  count = 0;
  /** Each row's index in the list. An entry is valid only if the point confirms it. */
  #indexOfRow = new Int32Array(0);
  #ancestors: AncestorPoses | undefined;

  entityAt(index: number): Entity {
    return this.values[index * POINT_LENGTH + ENTITY] as Entity;
  }

  /**
   * Replaces the list with the present positions of the matches of `query`, which must have a
   * `Transform`. It leaves out those that are outside `box`, or not finite.
   */
  capture(world: World, query: Query, box: Box): void {
    this.#reserve(query.count());
    (this.#ancestors ??= new AncestorPoses()).reset(world);
    for (let side = 0; side < 6; side++) {
      finiteBox[side] = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, box[side]));
    }
    const locals = world.columns(Transform);
    query.spans((start, end) => this.#captureSpan(world, locals, start, end));
  }

  #captureSpan(world: World, locals: LocalColumns, start: Row, end: Row): void {
    if (end > this.#indexOfRow.length) {
      const larger = new Int32Array(withSlack(end));
      larger.set(this.#indexOfRow);
      this.#indexOfRow = larger;
    }
    const indexOfRow = this.#indexOfRow;
    const ancestors = this.#ancestors!;
    const { values } = this;
    const { x: localX, y: localY, z: localZ } = locals;
    const { hierarchy } = world;
    const hasChildren = hierarchy.size > 0;
    const minX = finiteBox[0], minY = finiteBox[1], minZ = finiteBox[2];
    const maxX = finiteBox[3], maxY = finiteBox[4], maxZ = finiteBox[5];
    let { count } = this;
    for (let row = start; row < end; row++) {
      let x = localX[row], y = localY[row], z = localZ[row];
      const parent = hasChildren ? hierarchy.parentRow(row) : NO_ROW;
      if (parent !== NO_ROW) {
        const pose = ancestors.poseOfChild(row, parent);
        x = pose[X];
        y = pose[Y];
        z = pose[Z];
      }
      // One branch for both sides, because the first alone is unpredictable.
      if ((Number(x >= minX) & Number(x <= maxX)) === 0) continue;
      if (!(z >= minZ && z <= maxZ && y >= minY && y <= maxY)) continue;
      const at = count * POINT_LENGTH;
      values[at + X] = x;
      values[at + Y] = y;
      values[at + Z] = z;
      values[at + ENTITY] = world.entityAt(row);
      indexOfRow[row] = count++;
    }
    this.count = count;
  }

  /** Replaces the list with those points of a captured one that are in `rows`. */
  select(source: PointList, rows: readonly Row[]): void {
    this.#reserve(rows.length);
    const { values } = this;
    const sourceValues = source.values;
    const indexOfRow = source.#indexOfRow;
    let count = 0;
    const sourceCount = source.count;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (row >= indexOfRow.length) break;
      const sourceIndex = indexOfRow[row];
      if (sourceIndex >= sourceCount) continue;
      const from = sourceIndex * POINT_LENGTH;
      if (rowOf(sourceValues[from + ENTITY] as Entity) !== row) continue;
      const to = count++ * POINT_LENGTH;
      values[to + X] = sourceValues[from + X];
      values[to + Y] = sourceValues[from + Y];
      values[to + Z] = sourceValues[from + Z];
      values[to + ENTITY] = sourceValues[from + ENTITY];
    }
    this.count = count;
  }

  /** Empties the list, and makes room for `count` points. */
  #reserve(count: number): void {
    this.count = 0;
    if (count * POINT_LENGTH <= this.values.length) return;
    this.values = new Float64Array(withSlack(count) * POINT_LENGTH);
  }
}

/** A length above `count`, so that an array is not replaced each time the world grows a little. */
export function withSlack(count: number): number {
  return count + (count >> 2) + 16;
}
