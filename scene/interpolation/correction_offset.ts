/**
 * A client draws its character at an **offset** from its `Transform`, while it smooths a correction.
 *
 * @module
 */
import { NO_ROW, type Row, type World } from "@basalt/core";
import { quatMultiply } from "../support/gl_matrix.ts";
import { POSE_LENGTH, QW, QX, X, Z } from "../world_transform/pose.ts";

/** Moves and turns a local pose by one of the offsets of a `CorrectionOffset`. */
export function applyOffset(offset: readonly number[], pose: Float64Array): void {
  for (let field = X; field <= Z; field++) pose[field] += offset[field];
  const rotation = pose.subarray(QX, QW + 1);
  quatMultiply(rotation, offset.slice(QX), rotation);
}

/** Moves `pose` back towards `start`. The rotation is not normalised. */
export function moveBack(pose: Float64Array, start: Float64Array, lag: number): void {
  let dot = 0;
  for (let field = QX; field <= QW; field++) dot += pose[field] * start[field];
  for (let field = X; field < POSE_LENGTH; field++) {
    const from = field >= QX && field <= QW && dot < 0 ? -start[field] : start[field];
    pose[field] += lag * (from - pose[field]);
  }
}

/** A row and those of its descendants. */
export function subtreeOf({ hierarchy }: World, root: Row): Set<Row> {
  const rows = new Set([root]);
  for (const row of rows) {
    let child = hierarchy.firstChildRow(row);
    for (; child !== NO_ROW; child = hierarchy.nextSiblingRow(child)) rows.add(child);
  }
  return rows;
}
