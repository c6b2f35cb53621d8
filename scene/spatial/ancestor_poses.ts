import { type Hierarchy, NO_ROW, type Query, type Row, type World } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { compose, copyPose, IDENTITY, newPose, POSE_LENGTH } from "../world_transform/pose.ts";
import { type LocalColumns, readLocal } from "../world_transform/pose_columns.ts";

// Scratch space, which holds nothing from one call to the next.
const childPose = /* @__PURE__ */ newPose();
const local = /* @__PURE__ */ newPose();
const unvisited: Row[] = [];

/**
 * Composes world poses from the present `Transform`s, as `worldPoseOf` does, but each ancestor's only
 * once. It does not read `WorldTransform`, which is optional and lags behind writes.
 */
export class AncestorPoses {
  #hierarchy!: Hierarchy;
  #locals!: LocalColumns;
  #withTransform!: Query;
  /** The poses of the ancestors that have been composed, and the row of each. */
  #poses = new Float64Array(16 * POSE_LENGTH);
  readonly #rows: Row[] = [];
  #count = 0;
  /** Each row's index in those lists. An entry is valid only if `#rows` confirms it. */
  #indexOfRow = new Int32Array(0);
  /** The last parent, since siblings tend to adjoin. */
  #parent = NO_ROW;
  readonly #parentPose = newPose();

  /** Forgets all poses. Call it whenever the world may have changed. */
  reset(world: World): void {
    this.#hierarchy = world.hierarchy;
    this.#locals = world.columns(Transform);
    this.#withTransform = world.query(Transform);
    this.#count = 0;
    this.#parent = NO_ROW;
  }

  /** The world pose of a row with a `Transform`, in an array that the next call reuses. */
  poseOfChild(row: Row, parent: Row): Float64Array {
    if (parent !== this.#parent) this.#loadParent(parent);
    readLocal(this.#locals, row, local);
    compose(this.#parentPose, local, childPose);
    return childPose;
  }

  /** An ancestor without a `Transform` is where its parent is. */
  #loadParent(row: Row): void {
    const pose = this.#parentPose;
    this.#parent = row;
    let depth = 0;
    for (; row !== NO_ROW && !this.#has(row); row = this.#hierarchy.parentRow(row)) {
      unvisited[depth++] = row;
    }
    if (row === NO_ROW) copyPose(IDENTITY, 0, pose);
    else copyPose(this.#poses, this.#indexOfRow[row] * POSE_LENGTH, pose);
    while (depth > 0) {
      const next = unvisited[--depth];
      if (this.#withTransform.includes(next)) {
        readLocal(this.#locals, next, local);
        compose(pose, local, pose);
      }
      this.#keep(next, pose);
    }
  }

  #has(row: Row): boolean {
    if (row >= this.#indexOfRow.length) return false;
    const index = this.#indexOfRow[row];
    return index < this.#count && this.#rows[index] === row;
  }

  #keep(row: Row, pose: Float64Array): void {
    const index = this.#count++;
    const start = index * POSE_LENGTH;
    if (start === this.#poses.length) {
      const larger = new Float64Array(2 * start);
      larger.set(this.#poses);
      this.#poses = larger;
    }
    if (row >= this.#indexOfRow.length) {
      const larger = new Int32Array(2 * row + 16);
      larger.set(this.#indexOfRow);
      this.#indexOfRow = larger;
    }
    const poses = this.#poses;
    for (let field = 0; field < POSE_LENGTH; field++) poses[start + field] = pose[field];
    this.#rows[index] = row;
    this.#indexOfRow[row] = index;
  }
}
