import { type Column, NO_ROW, type Query, type Row, type World } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { X, Y, Z } from "../world_transform/pose.ts";
import { AncestorPoses } from "./ancestor_poses.ts";

/** World positions, indexed by row. */
export interface Coordinates {
  readonly x: Column;
  readonly y: Column;
  readonly z: Column;
}

/** A copy of where some entities were in the world at one moment. */
export class Positions implements Coordinates {
  x: Float64Array = new Float64Array(0);
  y: Float64Array = new Float64Array(0);
  z: Float64Array = new Float64Array(0);
  /** The entity that was in each row, or `NO_ENTITY` for a row that was not copied. */
  entities: Float64Array = new Float64Array(0);
  /** The first `count` are the rows that were copied, in ascending order. */
  rows: Int32Array = new Int32Array(0);
  count = 0;
  readonly #ancestors = new AncestorPoses();

  /** Replaces the copy with the matches of `query`, which must all have a `Transform`. */
  capture(world: World, query: Query): void {
    if (this.count > 0) this.entities.fill(0, this.rows[0], this.rows[this.count - 1] + 1);
    this.count = 0;
    const rows = query.rows();
    if (rows.length === 0) return;
    this.#reserve(rows[rows.length - 1] + 1);
    this.#copyLocal(world, rows);
    this.count = rows.length;
    if (world.hierarchy.size > 0) this.#placeChildren(world, rows);
  }

  #reserve(rowCount: number): void {
    if (rowCount <= this.entities.length) return;
    const capacity = Math.max(64, rowCount + (rowCount >> 2));
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.z = new Float64Array(capacity);
    this.entities = new Float64Array(capacity);
    this.rows = new Int32Array(capacity);
  }

  #copyLocal(world: World, matches: readonly Row[]): void {
    const { x: localX, y: localY, z: localZ } = world.columns(Transform);
    const { x, y, z, entities, rows } = this;
    for (let index = 0; index < matches.length; index++) {
      const row = matches[index];
      rows[index] = row;
      entities[row] = world.entityAt(row);
      x[row] = localX[row];
      y[row] = localY[row];
      z[row] = localZ[row];
    }
  }

  #placeChildren(world: World, rows: readonly Row[]): void {
    const { hierarchy } = world;
    const { x, y, z } = this;
    const ancestors = this.#ancestors;
    ancestors.reset(world);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const parent = hierarchy.parentRow(row);
      if (parent === NO_ROW) continue;
      const pose = ancestors.poseOfChild(row, parent);
      x[row] = pose[X];
      y[row] = pose[Y];
      z[row] = pose[Z];
    }
  }
}
