/**
 * Moves poses in and out of the columns. Each field is spelt out, since a loop over the columns is
 * several times slower.
 *
 * @module
 */
import type { Columns, Row } from "@basalt/core";
import type { TransformFields } from "../transform/transform.ts";
import { QW, QX, QY, QZ, SCALE_X, SCALE_Y, SCALE_Z, X, Y, Z } from "./pose.ts";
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
