import { CHUNK_SIZE, type ChunkCoord, columnOf, OPAQUE } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { AXIS, BIT_AXIS, ROW_AXIS, SIGN } from "./faces.ts";

const PADDED = CHUNK_SIZE + 2;
/** How far a bit's place in the padded masks moves along each axis. */
const STRIDE = [32, 1, 32 * PADDED];

/** Tells how far the opaque blocks around a face shade its corners. */
export class Occlusion {
  /** The opaque masks of a chunk and of one voxel all around it. */
  readonly #masks = new Int32Array(PADDED * PADDED);

  load(grid: Grid, chunk: ChunkCoord): void {
    for (let z = -1; z <= CHUNK_SIZE; z++) {
      for (let x = -1; x <= CHUNK_SIZE; x++) {
        const chunkX = chunk.x + (x >> 4),
          chunkZ = chunk.z + (z >> 4),
          at = OPAQUE + columnOf(x, z);
        this.#masks[(z + 1) * PADDED + x + 1] =
          grid.chunkAt(chunkX, chunk.y - 1, chunkZ).data[at] >> 15 |
          grid.chunkAt(chunkX, chunk.y, chunkZ).data[at] << 1 |
          (grid.chunkAt(chunkX, chunk.y + 1, chunkZ).data[at] & 1) << 17;
      }
    }
  }

  /** Two bits for each corner, from 0 for open to 3: at the start of its bit and row, then round by way of the bit's end. */
  cornersOf(direction: number, plane: number, row: number, bit: number): number {
    const across = STRIDE[BIT_AXIS[direction]], down = STRIDE[ROW_AXIS[direction]];
    const front = (plane + 1 + SIGN[direction]) * STRIDE[AXIS[direction]] + (row + 1) * down +
      (bit + 1) * across;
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
