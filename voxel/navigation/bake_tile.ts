import { bitRange, CHUNK_SIZE, columnOf, lowestBit, SOLID, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { type AgentShape, NO_CEILING, SIXTEENTHS } from "./agent.ts";
import { hasSolidShapes, scanShapes } from "./shaped_floors.ts";
import {
  cellOf,
  type FloorList,
  Polygon,
  type Tile,
  TILE_CELLS,
  TILE_SHIFT,
  TILE_SIZE,
} from "./tile.ts";

// V8 folds a local constant into hot code, but reads an imported one each time.
const SHIFT = TILE_SHIFT;
const SIZE = TILE_SIZE;
const CELLS = TILE_CELLS;

const MAX_WORLD_HEIGHT = 1024;

/**
 * For each **level**, a bit for each cell with a floor there, row by row. It is all 0 between calls. A
 * level is a height in blocks, or in sixteenths for a tile with shapes.
 */
const levelRows = /* @__PURE__ */ new Uint8Array((MAX_WORLD_HEIGHT * SIXTEENTHS + 1) * SIZE);
/** The same, as two words for each level, to skip empty levels quickly. */
const levelWords = /* @__PURE__ */ new Int32Array(levelRows.buffer);

const NO_FLOORS: Tile = {
  starts: new Array(CELLS + 1).fill(0),
  ceilings: [],
  floors: [],
  polygons: [],
  treads: undefined,
};

/** Finds a tile's floors and polygons, straight from the columns' masks. It has no links yet. */
export function bakeTile(grid: Grid, shape: AgentShape, tileX: number, tileZ: number): Tile {
  const left = tileX << SHIFT;
  const back = tileZ << SHIFT;
  const hasShapes = hasSolidShapes(grid, left, back, SIZE + shape.width - 1);
  const { starts, heights, ceilings, treads } = hasShapes
    ? scanShapes(grid, shape, left, back)
    : scanCubes(grid, shape, left, back);
  if (ceilings.length === 0) return NO_FLOORS;

  let lowest = levelRows.length;
  let highest = 0;
  for (let floor = 0, cell = 0; floor < ceilings.length; floor++) {
    while (starts[cell + 1] <= floor) cell++;
    const level = (hasShapes ? heights[floor] * SIXTEENTHS : heights[floor]) | 0;
    levelRows[level << SHIFT | cell >> SHIFT] |= 1 << (cell & SIZE - 1);
    if (level < lowest) lowest = level;
    if (level > highest) highest = level;
  }
  const polygons: Polygon[] = [];
  const floors = new Array<Polygon>(ceilings.length);
  for (let level = lowest; level <= highest; level++) {
    if ((levelWords[2 * level] | levelWords[2 * level + 1]) === 0) continue;
    mergeLevel(level, hasShapes ? level / SIXTEENTHS : level, left, back, polygons);
  }
  for (const polygon of polygons) {
    for (let z = polygon.minZ; z < polygon.maxZ; z++) {
      for (let x = polygon.minX; x < polygon.maxX; x++) {
        let floor = starts[cellOf(x, z)];
        while (heights[floor] !== polygon.y) floor++;
        floors[floor] = polygon;
      }
    }
  }
  return { starts, ceilings, floors, polygons, treads };
}

// Scratch space for `scanCubes`, which saves growing two new lists for each tile.
const scratchHeights: number[] = [];
const scratchCeilings: number[] = [];

/** Finds the floors of a tile whose solid blocks are all whole cubes. */
function scanCubes(grid: Grid, shape: AgentShape, left: number, back: number): FloorList {
  const { layout: { endX, endY, endZ }, storage } = grid;
  const { width } = shape;
  const height = Math.ceil(shape.height) | 0;
  const layers = layersToScan(grid, left, back, width);
  // A tile lies within one chunk column.
  const chunks = layers.map((layer) => storage.chunkAt(left >> 4, layer, back >> 4).data);
  const starts = NO_FLOORS.starts.slice();
  const heights = scratchHeights;
  const ceilings = scratchCeilings;
  let count = 0;
  for (let cell = 0; cell < CELLS; cell++) {
    starts[cell] = count;
    const x = left + (cell & SIZE - 1), z = back + (cell >> SHIFT);
    if (x + width > endX || z + width > endZ) continue;
    const column = SOLID + columnOf(x, z);
    // The height at which the present span of air began, or -1 in a block or over the void.
    let floor = -1;
    let below = 0;
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index];
      const solid = width === 1 ? chunks[index][column] : footprintMask(grid, x, layer, z, width);
      for (let edges = (solid ^ (solid << 1 | below)) & 0xffff; edges !== 0; edges &= edges - 1) {
        const bit = lowestBit(edges);
        const y = layer * CHUNK_SIZE + bit;
        if (floor >= 0 && y - floor >= height) {
          heights[count] = floor;
          ceilings[count++] = y;
        }
        floor = (solid >> bit & 1) === 0 ? y : -1;
      }
      below = solid >> 15;
    }
    if (below === 0 && floor < 0) continue;
    heights[count] = below !== 0 ? endY : floor;
    ceilings[count++] = NO_CEILING;
  }
  starts[CELLS] = count;
  return { starts, heights, ceilings: ceilings.slice(0, count), treads: undefined };
}

/** The layers of chunks under a tile, less those that only go on with the rock or the air below them. */
function layersToScan(grid: Grid, left: number, back: number, width: number): number[] {
  const layers: number[] = [];
  const reach = SIZE + width - 2;
  for (let layer = 0, below = 0; layer < grid.layout.chunksY; layer++) {
    let count = grid.chunkAt(left >> 4, layer, back >> 4).solidCount;
    for (let corner = 1; corner < 4 && width > 1; corner++) {
      const other = grid.chunkAt(
        left + (corner & 1) * reach >> 4,
        layer,
        back + (corner >> 1) * reach >> 4,
      );
      if (other.solidCount !== count) count = -1;
    }
    if (count !== below || (count !== 0 && count !== VOLUME)) layers.push(layer);
    below = count;
  }
  return layers;
}

function footprintMask(
  grid: Grid,
  left: number,
  layer: number,
  back: number,
  width: number,
): number {
  let solid = 0;
  for (let z = back; z < back + width; z++) {
    for (let x = left; x < left + width; x++) {
      solid |= grid.chunkAt(x >> 4, layer, z >> 4).data[SOLID + columnOf(x, z)];
    }
  }
  return solid;
}

/** Uses up the floors of one level, as rectangles. */
function mergeLevel(
  level: number,
  y: number,
  left: number,
  back: number,
  polygons: Polygon[],
): void {
  const first = level << SHIFT;
  for (let row = 0; row < SIZE; row++) {
    while (levelRows[first + row] !== 0) {
      const bits = levelRows[first + row];
      const start = lowestBit(bits);
      const end = start + lowestBit(~(bits >> start));
      const run = bitRange(start, end);
      let endRow = row;
      while (endRow < SIZE && (levelRows[first + endRow] & run) === run) {
        levelRows[first + endRow++] ^= run;
      }
      polygons.push(new Polygon(left + start, back + row, left + end, back + endRow, y));
    }
  }
}
