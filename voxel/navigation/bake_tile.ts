import { bitRange, CHUNK_SIZE, columnOf, lowestBit, SOLID, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { type AgentShape, NO_CEILING, SIXTEENTHS } from "./agent.ts";
import { type FloorList, hasSolidShapes, scanShapedCell } from "./shaped_floors.ts";
import { cellOf, Polygon, type Tile, TILE_CELLS, TILE_SHIFT, TILE_SIZE } from "./tile.ts";

const MAX_WORLD_HEIGHT = 1024;

/**
 * For each **level**, a bit for each cell with a floor there, row by row. It is all 0 between calls. A
 * level is a height in blocks, or in sixteenths for a tile with shapes.
 */
const levelRows = /* @__PURE__ */ new Uint8Array((MAX_WORLD_HEIGHT * SIXTEENTHS + 1) * TILE_SIZE);

const NO_FLOORS: Tile = {
  starts: new Array(TILE_CELLS + 1).fill(0),
  ceilings: [],
  floors: [],
  polygons: [],
  treads: undefined,
};

/** Finds a tile's floors and polygons, straight from the columns' masks. It has no links yet. */
export function bakeTile(grid: Grid, shape: AgentShape, tileX: number, tileZ: number): Tile {
  const left = tileX << TILE_SHIFT;
  const back = tileZ << TILE_SHIFT;
  const { layout } = grid;
  const { width } = shape;
  const hasShapes = hasSolidShapes(grid, left, back, TILE_SIZE + width - 1);
  const layers = hasShapes ? [] : layersToScan(grid, left, back, width);
  const levelsPerBlock = hasShapes ? SIXTEENTHS : 1;
  const found: FloorList = { heights: [], ceilings: [], treads: [] };
  const { heights, ceilings } = found;
  const starts: number[] = [];
  let lowest = levelRows.length;
  let highest = 0;

  for (let cell = 0; cell < TILE_CELLS; cell++) {
    starts.push(heights.length);
    const x = left + (cell & TILE_SIZE - 1), z = back + (cell >> TILE_SHIFT);
    if (x + width > layout.endX || z + width > layout.endZ) continue;
    if (hasShapes) scanShapedCell(grid, shape, x, z, found);
    else scanCell(grid, shape, x, z, layers, found);
  }
  if (heights.length === 0) return NO_FLOORS;
  starts.push(heights.length);

  // Nothing is marked until the scans are over, since those may run a generator, which may throw.
  for (let cell = 0; cell < TILE_CELLS; cell++) {
    for (let floor = starts[cell]; floor < starts[cell + 1]; floor++) {
      const level = heights[floor] * levelsPerBlock | 0;
      levelRows[level << TILE_SHIFT | cell >> TILE_SHIFT] |= 1 << (cell & TILE_SIZE - 1);
      if (level < lowest) lowest = level;
      if (level > highest) highest = level;
    }
  }
  const polygons: Polygon[] = [];
  const floors = new Array<Polygon>(heights.length);
  for (let level = lowest; level <= highest; level++) {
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
  return { starts, ceilings, floors, polygons, treads: hasShapes ? found.treads : undefined };
}

/** Adds the floors of a cell whose solid blocks are all whole cubes. */
function scanCell(
  grid: Grid,
  { width, height }: AgentShape,
  x: number,
  z: number,
  layers: readonly number[],
  { heights, ceilings }: FloorList,
): void {
  const column = SOLID + columnOf(x, z);
  // The height at which the present span of air began, or -1 in a block or over the void.
  let floor = -1;
  let below = 0;
  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index];
    const solid = width === 1
      ? grid.storage.chunkAt(x >> 4, layer, z >> 4).data[column]
      : footprintMask(grid, x, layer, z, width);
    for (let edges = (solid ^ (solid << 1 | below)) & 0xffff; edges !== 0; edges &= edges - 1) {
      const bit = lowestBit(edges);
      const y = layer * CHUNK_SIZE + bit;
      if (floor >= 0 && y - floor >= height) {
        heights.push(floor);
        ceilings.push(y);
      }
      floor = (solid >> bit & 1) === 0 ? y : -1;
    }
    below = solid >> 15;
  }
  if (below === 0 && floor < 0) return;
  heights.push(below !== 0 ? grid.layout.endY : floor);
  ceilings.push(NO_CEILING);
}

/** The layers of chunks under a tile, less those that only go on with the rock or the air below them. */
function layersToScan(grid: Grid, left: number, back: number, width: number): number[] {
  const layers: number[] = [];
  const reach = TILE_SIZE + width - 2;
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
  const first = level << TILE_SHIFT;
  for (let row = 0; row < TILE_SIZE; row++) {
    while (levelRows[first + row] !== 0) {
      const bits = levelRows[first + row];
      const start = lowestBit(bits);
      const end = start + lowestBit(~(bits >> start));
      const run = bitRange(start, end);
      let endRow = row;
      while (endRow < TILE_SIZE && (levelRows[first + endRow] & run) === run) {
        levelRows[first + endRow++] ^= run;
      }
      polygons.push(new Polygon(left + start, back + row, left + end, back + endRow, y));
    }
  }
}
