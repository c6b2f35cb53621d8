/**
 * Moves poses in and out of the columns. Each field is spelt out, since a loop over the columns is
 * several times slower.
 *
 * @module
 */
import type { Columns, Row } from "@basalt/core";
import type { TransformFields } from "../transform/transform.ts";
import { differs, QW, QX, QY, QZ, SCALE_X, SCALE_Y, SCALE_Z, X, Y, Z } from "./pose.ts";
import type { WorldTransformFields } from "./world_transform.ts";

export type LocalColumns = Columns<TransformFields>;
export type WorldColumns = Columns<WorldTransformFields>;

export function readLocal(columns: LocalColumns, row: Row, out: Float64Array): void {
  out[X] = columns.x[row];
  out[Y] = columns.y[row];
  out[Z] = columns.z[row];
  out[QX] = columns.qx[row];
  out[QY] = columns.qy[row];
  out[QZ] = columns.qz[row];
  out[QW] = columns.qw[row];
  out[SCALE_X] = columns.scaleX[row];
  out[SCALE_Y] = columns.scaleY[row];
  out[SCALE_Z] = columns.scaleZ[row];
}

/** For a pose that was computed, and is in no column. Stores it, and tells whether it changed. */
export function updateLocal(columns: LocalColumns, row: Row, pose: Float64Array): boolean {
  const changed = differs(columns.x[row], pose[X]) ||
    differs(columns.y[row], pose[Y]) ||
    differs(columns.z[row], pose[Z]) ||
    differs(columns.qx[row], pose[QX]) ||
    differs(columns.qy[row], pose[QY]) ||
    differs(columns.qz[row], pose[QZ]) ||
    differs(columns.qw[row], pose[QW]) ||
    differs(columns.scaleX[row], pose[SCALE_X]) ||
    differs(columns.scaleY[row], pose[SCALE_Y]) ||
    differs(columns.scaleZ[row], pose[SCALE_Z]);
  if (changed) writeLocal(columns, row, pose);
  return changed;
}

function writeLocal(columns: LocalColumns, row: Row, pose: Float64Array): void {
  columns.x[row] = pose[X];
  columns.y[row] = pose[Y];
  columns.z[row] = pose[Z];
  columns.qx[row] = pose[QX];
  columns.qy[row] = pose[QY];
  columns.qz[row] = pose[QZ];
  columns.qw[row] = pose[QW];
  columns.scaleX[row] = pose[SCALE_X];
  columns.scaleY[row] = pose[SCALE_Y];
  columns.scaleZ[row] = pose[SCALE_Z];
}

export function readWorld(columns: WorldColumns, row: Row, out: Float64Array): void {
  out[X] = columns.worldX[row];
  out[Y] = columns.worldY[row];
  out[Z] = columns.worldZ[row];
  out[QX] = columns.worldQx[row];
  out[QY] = columns.worldQy[row];
  out[QZ] = columns.worldQz[row];
  out[QW] = columns.worldQw[row];
  out[SCALE_X] = columns.worldScaleX[row];
  out[SCALE_Y] = columns.worldScaleY[row];
  out[SCALE_Z] = columns.worldScaleZ[row];
}

export function worldDiffers(columns: WorldColumns, row: Row, pose: Float64Array): boolean {
  return differs(columns.worldX[row], pose[X]) ||
    differs(columns.worldY[row], pose[Y]) ||
    differs(columns.worldZ[row], pose[Z]) ||
    differs(columns.worldQx[row], pose[QX]) ||
    differs(columns.worldQy[row], pose[QY]) ||
    differs(columns.worldQz[row], pose[QZ]) ||
    differs(columns.worldQw[row], pose[QW]) ||
    differs(columns.worldScaleX[row], pose[SCALE_X]) ||
    differs(columns.worldScaleY[row], pose[SCALE_Y]) ||
    differs(columns.worldScaleZ[row], pose[SCALE_Z]);
}

export function writeWorld(columns: WorldColumns, row: Row, pose: Float64Array): void {
  columns.worldX[row] = pose[X];
  columns.worldY[row] = pose[Y];
  columns.worldZ[row] = pose[Z];
  columns.worldQx[row] = pose[QX];
  columns.worldQy[row] = pose[QY];
  columns.worldQz[row] = pose[QZ];
  columns.worldQw[row] = pose[QW];
  columns.worldScaleX[row] = pose[SCALE_X];
  columns.worldScaleY[row] = pose[SCALE_Y];
  columns.worldScaleZ[row] = pose[SCALE_Z];
}
