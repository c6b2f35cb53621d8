/**
 * Finds floors among solid shapes. A block's **profile** has a bit for each sixteenth of its height that
 * any of its boxes fills. So a box takes up the whole of its voxel along x and z, as a cube does.
 *
 * @module
 */
import { bitRange, CHUNK_SIZE, columnOf, lowestBit, SHAPED, SOLID } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { BlockTable } from "../material/blocks.ts";
import { type AgentShape, NO_CEILING, SIXTEENTHS } from "./agent.ts";
import { type FloorList, TILE_SIZE } from "./tile.ts";

/** Floors as they are found, cell by cell and from the bottom up. */
interface FoundFloors {
  readonly heights: number[];
  readonly ceilings: number[];
  readonly treads: number[];
}

const FULL = 0xffff;

/** By block code: the profile, and above that a bit for the top sixteenth of each box. */
const profilesByTable = new WeakMap<BlockTable, Int32Array | undefined>();

/** A table with no solid shapes has none. */
function profilesOf(table: BlockTable): Int32Array | undefined {
  if (!profilesByTable.has(table)) {
    const hasShapes = table.byCode.some(({ isSolid, isShaped }) => isSolid && isShaped);
    profilesByTable.set(table, hasShapes ? listProfiles(table) : undefined);
  }
  return profilesByTable.get(table);
}

function listProfiles({ byCode }: BlockTable): Int32Array {
  return Int32Array.from(byCode, ({ isSolid, boxes }) => {
    let bits = 0;
    for (const { min, max } of isSolid ? boxes : []) {
      const top = max[1] * SIXTEENTHS;
      bits |= bitRange(min[1] * SIXTEENTHS, top) | 1 << SIXTEENTHS + top - 1;
    }
    return bits;
  });
}

/** Whether a square of the world has a solid shape at any height. */
export function hasSolidShapes(grid: Grid, left: number, back: number, size: number): boolean {
  if (!profilesOf(grid.blocks)) return false;
  for (let chunkZ = back >> 4; chunkZ << 4 < back + size; chunkZ++) {
    for (let chunkX = left >> 4; chunkX << 4 < left + size; chunkX++) {
      const endX = Math.min(left + size, chunkX + 1 << 4);
      const endZ = Math.min(back + size, chunkZ + 1 << 4);
      for (let layer = 0; layer < grid.layout.chunksY; layer++) {
        const { data, shapedCount } = grid.chunkAt(chunkX, layer, chunkZ);
        if (shapedCount === 0) continue;
        for (let z = Math.max(back, chunkZ << 4); z < endZ; z++) {
          for (let x = Math.max(left, chunkX << 4); x < endX; x++) {
            if ((data[SOLID + columnOf(x, z)] & data[SHAPED + columnOf(x, z)]) !== 0) return true;
          }
        }
      }
    }
  }
  return false;
}

/** The combined profiles of the footprint's voxels in one layer of chunks, from the bottom up. */
const layerProfiles = /* @__PURE__ */ new Int32Array(CHUNK_SIZE);

/** Finds the floors of a tile, at any sixteenth. */
export function scanShapes(grid: Grid, shape: AgentShape, left: number, back: number): FloorList {
  const { endX, endZ } = grid.layout;
  const found: FoundFloors = { heights: [], ceilings: [], treads: [] };
  const starts = [0];
  for (let z = back; z < back + TILE_SIZE; z++) {
    for (let x = left; x < left + TILE_SIZE; x++) {
      if (x + shape.width <= endX && z + shape.width <= endZ) scanCell(grid, shape, x, z, found);
      starts.push(found.heights.length);
    }
  }
  return { starts, heights: found.heights, ceilings: found.ceilings, treads: found.treads };
}

function scanCell(
  grid: Grid,
  { width, height }: AgentShape,
  x: number,
  z: number,
  { heights, ceilings, treads }: FoundFloors,
): void {
  const profiles = profilesOf(grid.blocks)!;
  // The height at which the present span of air began, or -1 in a block or over the void.
  let floor = -1;
  let tread = 0;
  let below = 0;
  let topsBelow = 0;
  for (let layer = 0; layer < grid.layout.chunksY; layer++) {
    const cubes = readFootprint(grid, profiles, x, layer, z, width);
    for (let voxel = 0; voxel < CHUNK_SIZE; voxel++) {
      const bottom = layer * CHUNK_SIZE + voxel;
      const isCube = (cubes >> voxel & 1) !== 0;
      const profile = isCube ? FULL : layerProfiles[voxel] & FULL;
      let tops = isCube ? 1 << SIXTEENTHS - 1 : layerProfiles[voxel] >>> SIXTEENTHS;
      for (let edges = (profile ^ (profile << 1 | below)) & FULL; edges !== 0; edges &= edges - 1) {
        const bit = lowestBit(edges);
        const y = bottom + bit / SIXTEENTHS;
        if ((profile >> bit & 1) === 0) {
          floor = y;
          tread = bit === 0 ? lowestTop(bottom - 1, topsBelow) : lowestTop(bottom, tops);
          tops &= -1 << bit;
          continue;
        }
        if (floor >= 0 && y - floor >= height) {
          heights.push(floor);
          ceilings.push(y);
          treads.push(tread);
        }
        floor = -1;
      }
      below = profile >> SIXTEENTHS - 1;
      topsBelow = tops;
    }
  }
  if (below === 0 && floor < 0) return;
  const { endY } = grid.layout;
  heights.push(below !== 0 ? endY : floor);
  ceilings.push(NO_CEILING);
  treads.push(below !== 0 ? lowestTop(endY - 1, topsBelow) : tread);
}

function lowestTop(voxelY: number, tops: number): number {
  return voxelY + (lowestBit(tops) + 1) / SIXTEENTHS;
}

/** Fills `layerProfiles` from the footprint's shapes, and gives the mask of its solid cubes. */
function readFootprint(
  grid: Grid,
  profiles: Int32Array,
  left: number,
  layer: number,
  back: number,
  width: number,
): number {
  layerProfiles.fill(0);
  let cubes = 0;
  for (let z = back; z < back + width; z++) {
    for (let x = left; x < left + width; x++) {
      const { data } = grid.chunkAt(x >> 4, layer, z >> 4);
      const column = columnOf(x, z);
      const solid = data[SOLID + column];
      cubes |= solid & ~data[SHAPED + column];
      for (let shapes = solid & data[SHAPED + column]; shapes !== 0; shapes &= shapes - 1) {
        const voxel = lowestBit(shapes);
        layerProfiles[voxel] |= profiles[data[column << 4 | voxel]];
      }
    }
  }
  return cubes;
}
