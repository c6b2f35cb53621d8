/**
 * A **batch** is the renderables that share a mesh, a material and layers, and so draw as one call.
 *
 * @module
 */
import type { Row, Vec3, World } from "@basalt/core";
import { currentView, Renderable, writeDrawnMatrices } from "@basalt/scene";
import type { BufferGeometry, Material, Object3D } from "../three.ts";
import { InstanceBuffer } from "./instance_buffer.ts";

export class Batch {
  /** How many of `rows` are in this frame. */
  count = 0;
  rows: Int32Array = new Int32Array(16);
  /** How many frames it has gone without any. */
  idleFrames = 0;
  /** Another batch whose keys hash alike. */
  next: Batch | undefined;
  readonly buffers: readonly [plain: InstanceBuffer, mirrored: InstanceBuffer];

  constructor(
    readonly mesh: number,
    readonly material: number,
    readonly layers: number,
    parent: Object3D,
    geometry: BufferGeometry,
    surface: Material,
  ) {
    const buffer = (isMirrored: boolean) =>
      new InstanceBuffer(parent, geometry, surface, layers, isMirrored);
    this.buffers = [buffer(false), buffer(true)];
  }

  /** Adds a list's rows from index `from` up to `to`. */
  add(list: Int32Array, from: number, to: number): void {
    let { count } = this;
    if (count + to - from > this.rows.length) {
      const larger = new Int32Array(2 * (count + to - from));
      larger.set(this.rows);
      this.rows = larger;
    }
    const { rows } = this;
    for (let index = from; index < to; index++) rows[count++] = list[index];
    this.count = count;
  }

  /** Writes the rows' poses, measured from `origin`, and their colours to the instance buffers. */
  fill(world: World, origin: Readonly<Vec3>): void {
    const [plain, mirrored] = this.buffers;
    const { color } = world.columns(Renderable);
    const rows = this.rows.subarray(0, this.count);
    const matrices = plain.reserve(rows.length);
    const mirroredCount = writeDrawnMatrices(
      world,
      rows as ArrayLike<number> as ArrayLike<Row>,
      matrices,
      origin,
    );
    const mirroredRows = mirroredCount === 0 ? NO_ROWS : moveMirrored(rows, matrices, mirrored);
    const needsOrder = plain.material.transparent && rows.length > 1;
    const viewMatrix = needsOrder ? currentView(world)?.viewMatrix : undefined;
    plain.finish(rows.subarray(0, rows.length - mirroredRows.length), color, viewMatrix);
    mirrored.finish(mirroredRows, color, viewMatrix);
    for (const { object } of this.buffers) object?.position.fromArray(origin);
    this.idleFrames = this.count === 0 ? this.idleFrames + 1 : 0;
  }

  dispose(): void {
    for (const buffer of this.buffers) buffer.dispose();
  }
}

const NO_ROWS = new Int32Array(0);

/**
 * A GPU tells a triangle's front from its back for a whole call, so mirrored instances need their own.
 * That object is mirrored along x, and each of its instances mirrored back.
 */
function moveMirrored(rows: Int32Array, matrices: Float32Array, into: InstanceBuffer): Int32Array {
  let plainCount = rows.length;
  for (let index = rows.length - 1; index >= 0; index--) {
    if (determinant(matrices, 16 * index) < 0) swap(rows, matrices, index, --plainCount);
  }
  const moved = into.reserve(rows.length - plainCount);
  const start = 16 * plainCount;
  for (let at = start; at < 16 * rows.length; at++) {
    moved[at - start] = at % 4 === 0 ? -matrices[at] : matrices[at];
  }
  return rows.subarray(plainCount);
}

function determinant(m: Float32Array, at: number): number {
  return m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) -
    m[at + 4] * (m[at + 1] * m[at + 10] - m[at + 2] * m[at + 9]) +
    m[at + 8] * (m[at + 1] * m[at + 6] - m[at + 2] * m[at + 5]);
}

function swap(rows: Int32Array, matrices: Float32Array, one: number, other: number): void {
  const row = rows[one];
  rows[one] = rows[other];
  rows[other] = row;
  for (let part = 0; part < 16; part++) {
    const value = matrices[16 * one + part];
    matrices[16 * one + part] = matrices[16 * other + part];
    matrices[16 * other + part] = value;
  }
}
