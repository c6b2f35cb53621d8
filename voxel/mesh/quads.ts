/**
 * Merges faces into rectangles, greedily: along a row first, and then over the rows that follow. A face's
 * **key** is its block's code, and above those 16 bits its shade. Only equal keys merge.
 *
 * @module
 */
import { lowestBit, VOLUME } from "../chunk/chunk.ts";
import { AXIS, BIT_AXIS, DIRECTIONS, type Faces, ROW_AXIS, STRIDE } from "./faces.ts";
import type { Shading } from "./shading.ts";

const MAX_QUADS = DIRECTIONS * VOLUME;
const MAX_MATERIALS = 65_536;

/** A chunk's quads, in a list for each material that runs from its last quad back to its first. */
export class Quads {
  count = 0;
  /** Four bits each: its first bit, first row, width less 1, height less 1, plane and direction. */
  readonly shapes: Int32Array = new Int32Array(MAX_QUADS);
  /** With ambient occlusion or light, its shade. */
  readonly shades: Uint16Array = new Uint16Array(MAX_QUADS);
  /** The quad of its material that came before it. */
  readonly previous: Uint16Array = new Uint16Array(MAX_QUADS);
  /** The materials that have any, by ascending id. */
  materials: number[] = [];
  /** By material: how many quads it has, and the last of them. */
  readonly counts: Uint16Array = new Uint16Array(MAX_MATERIALS);
  readonly lastQuads: Uint16Array = new Uint16Array(MAX_MATERIALS);

  /** Uses up the faces. */
  gather(
    faces: Faces,
    voxels: Uint16Array,
    materialIds: Uint16Array,
    merge: boolean,
    shading: Shading | undefined,
  ): void {
    for (const material of this.materials) this.counts[material] = 0;
    this.materials = [];
    this.count = 0;
    const { usedRows } = faces;
    for (let plane = 0; plane < usedRows.length; plane++) {
      if (usedRows[plane] === 0) continue;
      this.#takePlane(faces, plane, voxels, materialIds, shading?.shadePlane(faces, plane), merge);
    }
  }

  #takePlane(
    { rows, usedRows }: Faces,
    plane: number,
    voxels: Uint16Array,
    materialIds: Uint16Array,
    shades: Uint16Array | undefined,
    merge: boolean,
  ): void {
    const { shapes, previous, counts, lastQuads } = this;
    const direction = plane >> 4;
    const first = plane << 4;
    // The masks change no value. They tell the compiler that no sum below can overflow.
    const corner = (plane & 15) * STRIDE[AXIS[direction]] & 0xfff;
    const down = STRIDE[ROW_AXIS[direction]] & 0xfff;
    const across = STRIDE[BIT_AXIS[direction]] & 0xfff;
    let quad = this.count;
    for (let used = usedRows[plane]; used !== 0;) {
      const row = lowestBit(used);
      const bits = rows[first | row];
      const start = lowestBit(bits);
      const voxel = corner + row * down + start * across;
      const faceKey = faceKeyOf(voxels, shades, voxel);
      const maxWidth = merge ? lowestBit(~(bits >> start)) : 1;
      let width = 1;
      let endRow = row + 1;
      while (width < maxWidth && faceKeyOf(voxels, shades, voxel + width * across) === faceKey) {
        width++;
      }
      const run = (1 << width) - 1 << start;
      used ^= isZero(rows[first | row] = bits ^ run) << row;
      for (let next = voxel + down; merge && endRow < 16; endRow++, next += down) {
        if ((rows[first | endRow] & run) !== run) break;
        let differences = 0;
        let at = next + width * across;
        do differences |= faceKeyOf(voxels, shades, at -= across) ^ faceKey; while (at > next);
        if (differences !== 0) break;
        used ^= isZero(rows[first | endRow] ^= run) << endRow;
      }

      const material = materialIds[faceKey & 0xffff];
      shapes[quad] = start | row << 4 | width - 1 << 8 | endRow - row - 1 << 12 | plane << 16;
      if (shades !== undefined) this.shades[quad] = faceKey >> 16;
      previous[quad] = lastQuads[material];
      lastQuads[material] = quad++;
      if (counts[material]++ === 0) insertSorted(this.materials, material);
    }
    usedRows[plane] = 0;
    this.count = quad;
  }
}

/** For the few materials of a chunk, this is much quicker than a call of `sort`. */
export function insertSorted(ids: number[], id: number): void {
  let at = ids.length;
  for (; at > 0 && ids[at - 1] > id; at--) ids[at] = ids[at - 1];
  ids[at] = id;
}

function faceKeyOf(voxels: Uint16Array, shades: Uint16Array | undefined, voxel: number): number {
  return shades === undefined ? voxels[voxel] : voxels[voxel] | shades[voxel] << 16;
}

/** 1 for an empty row and 0 for any other, without a branch to mispredict. */
function isZero(row: number): number {
  return row - 1 >>> 31;
}
