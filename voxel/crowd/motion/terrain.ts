import { bitRange, CHUNK_SIZE, columnOf, SHAPED, SOLID } from "../../chunk/chunk.ts";
import type { Grid } from "../../chunk/grid.ts";
import { hasFluid } from "../../fluid/fluid_flow.ts";
import { hasFluidAt, isDeepFluid } from "../deep_fluid.ts";
import type { TileCache } from "../search/tile_cache.ts";

/** What `highestTop` gives if nothing is in the box. */
export const NOTHING = -1;

/** A distance that is less than the thickness of any block, and more than any rounding error. */
export const SKIN = 1 / 1024;

/** Tests upright boxes against the blocks as they are during one step. */
export class Terrain {
  readonly grid: Grid;
  readonly hasFluid: boolean;
  /** The voxel of the last top that `highestTop` found. */
  hitX = 0;
  hitY = 0;
  hitZ = 0;
  readonly #cache: TileCache;

  constructor(cache: TileCache) {
    this.#cache = cache;
    this.grid = cache.grid;
    this.hasFluid = hasFluid(this.grid.materials);
  }

  isLoaded(x: number, z: number): boolean {
    const { layout } = this.grid;
    if (!layout.hasVoxel(x, 0, z)) return false;
    return !layout.isEndless || this.#cache.isLoaded(Math.floor(x) >> 4, Math.floor(z) >> 4);
  }

  /** The highest top of the solid boxes that overlap a square between two heights, or `NOTHING`. */
  highestTop(x: number, z: number, radius: number, bottom: number, top: number): number {
    const { grid } = this;
    const minY = Math.max(0, Math.floor(bottom)) | 0;
    const endY = Math.min(grid.layout.endY, Math.ceil(top)) | 0;
    if (bottom >= grid.layout.endY || top <= 0) return NOTHING;
    const minX = Math.floor(x - radius) | 0, minZ = Math.floor(z - radius) | 0;
    const endX = Math.ceil(x + radius) | 0, endZ = Math.ceil(z + radius) | 0;
    let highest = NOTHING;
    for (let chunkY = endY - 1 >> 4; chunkY >= minY >> 4 && highest === NOTHING; chunkY--) {
      const base = chunkY * CHUNK_SIZE;
      const range = bitRange(Math.max(0, minY - base), Math.min(CHUNK_SIZE, endY - base));
      for (let cellZ = minZ; cellZ < endZ; cellZ++) {
        for (let cellX = minX; cellX < endX; cellX++) {
          const { data } = grid.chunkAt(cellX >> 4, chunkY, cellZ >> 4);
          const column = columnOf(cellX, cellZ);
          let bits = data[SOLID + column] & range;
          while (bits !== 0) {
            const bit = 31 - Math.clz32(bits);
            const y = base + bit;
            if (y + 1 <= highest) break;
            const found = data[SHAPED + column] >> bit & 1
              ? this.#topOfShape(cellX, y, cellZ, x, z, radius, bottom, top)
              : y + 1;
            if (found > highest) {
              highest = found;
              this.hitX = cellX;
              this.hitY = y;
              this.hitZ = cellZ;
            }
            bits ^= 1 << bit;
          }
        }
      }
    }
    return highest;
  }

  /**
   * The height that a box would fall to: that of a block, of deep fluid under its centre, or 0 for the
   * bottom of the world.
   */
  groundBelow(x: number, y: number, z: number, radius: number): number {
    const solid = Math.max(0, this.highestTop(x, z, radius, 0, y));
    if (!this.hasFluid) return solid;
    const cellX = Math.floor(x), cellZ = Math.floor(z);
    for (let top = Math.min(this.grid.layout.endY, Math.floor(y)); top > solid; top--) {
      if (isDeepFluid(this.grid, cellX, top - 1, cellZ)) return top;
    }
    return solid;
  }

  isWet(x: number, y: number, z: number): boolean {
    return this.hasFluid &&
      hasFluidAt(this.grid, Math.floor(x), Math.floor(y + 0.5), Math.floor(z));
  }

  isSubmerged(x: number, y: number, z: number): boolean {
    return this.hasFluid && isDeepFluid(this.grid, Math.floor(x), Math.floor(y), Math.floor(z));
  }

  #topOfShape(
    cellX: number,
    cellY: number,
    cellZ: number,
    x: number,
    z: number,
    radius: number,
    bottom: number,
    top: number,
  ): number {
    const { boxes } = this.grid.blocks.byCode[this.grid.codeAt(cellX, cellY, cellZ)];
    let highest = NOTHING;
    for (let index = 0; index < boxes.length; index++) {
      const { min, max } = boxes[index];
      const overlaps = cellX + min[0] < x + radius && cellX + max[0] > x - radius &&
        cellZ + min[2] < z + radius && cellZ + max[2] > z - radius &&
        cellY + min[1] < top && cellY + max[1] > bottom;
      if (overlaps) highest = Math.max(highest, cellY + max[1]);
    }
    return highest;
  }
}
