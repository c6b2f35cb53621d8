/**
 * Merges faces into rectangles, greedily: along a row first, and then over the rows that follow.
 *
 * @module
 */
import { bitRange, COLUMNS, lowestBit, VOLUME } from "../chunk/chunk.ts";
import { AXIS, BIT_AXIS, DIRECTIONS, type Faces, ROW_AXIS, STRIDE } from "./faces.ts";
import type { Occlusion } from "./occlusion.ts";

export class Quads {
  count = 0;
  /** Four bits each: its first bit, first row, width less 1, height less 1, plane and direction. */
  readonly shapes: Int32Array = new Int32Array(DIRECTIONS * VOLUME);
  /** Its material, and above those 16 bits the shading of its corners. Only equal looks merge. */
  readonly looks: Int32Array = new Int32Array(DIRECTIONS * VOLUME);
  /** The look of each face in the plane at hand. */
  readonly #plane = new Int32Array(COLUMNS);

  /** Uses up the faces. */
  gather(
    faces: Faces,
    voxels: Uint16Array,
    merge: boolean,
    occlusion: Occlusion | undefined,
  ): void {
    const { rows } = faces, looks = this.#plane;
    this.count = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const planeStride = STRIDE[AXIS[direction]],
        rowStride = STRIDE[ROW_AXIS[direction]],
        bitStride = STRIDE[BIT_AXIS[direction]];
      for (let planes = faces.planes[direction]; planes !== 0; planes &= planes - 1) {
        const plane = lowestBit(planes), first = direction << 8 | plane << 4;
        let usedRows = 0;
        for (let row = 0; row < 16; row++) {
          for (let bits = rows[first | row]; bits !== 0; bits &= bits - 1) {
            const bit = lowestBit(bits),
              shading = occlusion === undefined
                ? 0
                : occlusion.cornersOf(direction, plane, row, bit);
            looks[row << 4 | bit] =
              voxels[plane * planeStride + row * rowStride + bit * bitStride] | shading << 16;
            usedRows |= 1 << row;
          }
        }
        for (; usedRows !== 0; usedRows &= usedRows - 1) {
          this.#takeRow(rows, first, lowestBit(usedRows), merge);
        }
      }
    }
  }

  #takeRow(rows: Uint16Array, first: number, row: number, merge: boolean): void {
    const looks = this.#plane;
    for (let bits = rows[first | row]; bits !== 0;) {
      const start = lowestBit(bits), look = looks[row << 4 | start];
      let end = start + 1, endRow = row + 1;
      while (merge && (bits >> end & 1) !== 0 && looks[row << 4 | end] === look) end++;
      const run = bitRange(start, end);
      for (; merge && endRow < 16 && (rows[first | endRow] & run) === run; endRow++) {
        let bit = start;
        while (bit < end && looks[endRow << 4 | bit] === look) bit++;
        if (bit < end) break;
        rows[first | endRow] ^= run;
      }
      bits ^= run;
      this.shapes[this.count] = start | row << 4 | (end - start - 1) << 8 |
        (endRow - row - 1) << 12 | first << 12;
      this.looks[this.count++] = look;
    }
    rows[first | row] = 0;
  }
}
