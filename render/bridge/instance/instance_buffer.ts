import type { Column, Row } from "@basalt/core";
import { writeLinear } from "../color/linear.ts";
import {
  type BufferAttribute,
  type BufferGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Mesh,
  type Object3D,
} from "../three.ts";
import { sortByDepth } from "./depth_sort.ts";

const NO_MATRICES = new Float32Array(0);

/** One `InstancedMesh`, which is made when it is first needed, and made anew to grow. */
export class InstanceBuffer {
  object: InstancedMesh | undefined;
  /** The row of each instance. */
  rows: Int32Array = new Int32Array(0);
  /** What each instance's colour was written from. Colours seldom change, so they are seldom sent. */
  #colors = new Int32Array(0);

  constructor(
    readonly parent: Object3D,
    readonly geometry: BufferGeometry,
    readonly material: Material,
    readonly layers: number,
    readonly isMirrored: boolean,
  ) {}

  /** Gives room for the matrices of `count` instances. */
  reserve(count: number): Float32Array {
    if (count > this.#colors.length) this.#replace(Math.max(16, count + (count >> 1)));
    return this.object?.instanceMatrix.array as Float32Array ?? NO_MATRICES;
  }

  /** Shows as many instances as there are rows, whose matrices have been written. With a view, the farthest go first. */
  finish(rows: Int32Array, color: Column, viewMatrix: Float64Array | undefined): void {
    const { object } = this;
    if (!object) return;
    this.rows = rows;
    object.visible = rows.length > 0;
    if (rows.length === 0) return;
    if (viewMatrix) {
      sortByDepth(rows, object.instanceMatrix.array as Float32Array, viewMatrix, object.scale.x);
    }
    object.count = rows.length;
    object.boundingSphere = null;
    markWritten(object.instanceMatrix, rows.length);
    const colors = object.instanceColor!;
    if (writeColors(rows, color, this.#colors, colors.array as Float32Array)) {
      colors.needsUpdate = true;
    }
  }

  dispose(): void {
    this.object?.removeFromParent().dispose();
  }

  #replace(capacity: number): void {
    this.dispose();
    const object = this.object = new InstancedMesh(this.geometry, this.material, capacity);
    object.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    // WebGL needs a weight for each morph target, which an instanced mesh does not make for itself.
    Mesh.prototype.updateMorphTargets.call(object);
    object.layers.mask = this.layers;
    object.scale.x = this.isMirrored ? -1 : 1;
    // Its bounds would cost more to work out than they save. Entities are culled one by one.
    object.frustumCulled = false;
    object.castShadow = !this.material.transparent;
    object.receiveShadow = true;
    this.parent.add(object);
    this.#colors = new Int32Array(capacity);
  }
}

function markWritten(attribute: BufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count * attribute.itemSize);
  attribute.needsUpdate = true;
}

/** Says whether any changed. Both arrays start as zeroes, which is black in each. */
function writeColors(
  rows: Int32Array,
  color: Column,
  written: Int32Array,
  out: Float32Array,
): boolean {
  let changed = false;
  for (let index = 0; index < rows.length; index++) {
    const wanted = color[rows[index] as Row] | 0;
    if (wanted === written[index]) continue;
    writeLinear(written[index] = wanted, out, 3 * index);
    changed = true;
  }
  return changed;
}
