import {
  CHUNK_SIZE,
  type ChunkCoord,
  columnOf,
  lowestBit,
  OPAQUE,
  VOLUME,
} from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { AXIS, BIT_AXIS, type Faces, ROW_AXIS, SIGN, STRIDE } from "./faces.ts";

const PADDED = CHUNK_SIZE + 2;
/** How far a bit's place in the padded masks moves along each axis. */
const PADDED_STRIDE = [32, 1, 32 * PADDED];

/** Tells how far the opaque blocks around a face shade its corners. */
export class Occlusion {
  /** The opaque masks of a chunk and of one voxel all around it. */
  readonly #masks = new Int32Array(PADDED * PADDED);
  readonly #shading = new Uint8Array(VOLUME);

  load(grid: Grid, chunk: ChunkCoord): void {
    for (let z = -1; z <= CHUNK_SIZE; z++) {
      for (let x = -1; x <= CHUNK_SIZE; x++) {
        const chunkX = chunk.x + (x >> 4);
        const chunkZ = chunk.z + (z >> 4);
        const at = OPAQUE + columnOf(x, z);
        this.#masks[(z + 1) * PADDED + x + 1] =
          grid.chunkAt(chunkX, chunk.y - 1, chunkZ).data[at] >> 15 |
          grid.chunkAt(chunkX, chunk.y, chunkZ).data[at] << 1 |
          (grid.chunkAt(chunkX, chunk.y + 1, chunkZ).data[at] & 1) << 17;
      }
    }
  }

  /** The corners of each face in one of the planes, by the index of its voxel. It holds until the next call. */
  shade({ rows }: Faces, plane: number): Uint8Array {
    const direction = plane >> 4;
    const level = plane & 15;
    const axis = AXIS[direction];
    const rowAxis = ROW_AXIS[direction];
    const bitAxis = BIT_AXIS[direction];
    const across = PADDED_STRIDE[bitAxis];
    const down = PADDED_STRIDE[rowAxis];
    const front = (level + 1 + SIGN[direction]) * PADDED_STRIDE[axis] + down + across;
    for (let row = 0; row < CHUNK_SIZE; row++) {
      for (let bits = rows[plane << 4 | row]; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const voxel = level * STRIDE[axis] + row * STRIDE[rowAxis] + bit * STRIDE[bitAxis];
        this.#shading[voxel] = this.#cornersOf(front + row * down + bit * across, across, down);
      }
    }
    return this.#shading;
  }

  /** Two bits for each corner, from 0 for open to 3: at the start of its bit and row, then round by way of the bit's end. */
  #cornersOf(front: number, across: number, down: number): number {
    return this.#corner(front, -across, -down) | this.#corner(front, across, -down) << 2 |
      this.#corner(front, across, down) << 4 | this.#corner(front, -across, down) << 6;
  }

  #corner(front: number, across: number, down: number): number {
    const sides = this.#bit(front + across) + this.#bit(front + down);
    return sides === 2 ? 3 : sides + this.#bit(front + across + down);
  }

  #bit(place: number): number {
    return this.#masks[place >> 5] >> place & 1;
  }
}
