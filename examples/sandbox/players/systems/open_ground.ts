import type { VoxelWorld } from "@basalt/voxel";

/** How many blocks a player can jump up. */
const JUMP_HEIGHT = 1;
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]] as const;

/**
 * Gives a test for whether the top of a column is open ground: part of the largest area that a player
 * can cross in both directions, and not a hole in it. That rules out trees, pits, towers and pens.
 */
export function findOpenGround(blocks: VoxelWorld): (x: number, z: number) => boolean {
  const { sizeX, sizeZ } = blocks;
  const heights = groundHeights(blocks);

  function neighboursOf(column: number): number[] {
    const x = column % sizeX, z = Math.floor(column / sizeX);
    return SIDES
      .filter(([dx, dz]) => x + dx >= 0 && x + dx < sizeX && z + dz >= 0 && z + dz < sizeZ)
      .map(([dx, dz]) => column + dz * sizeX + dx);
  }

  const area = largestArea(heights, neighboursOf);
  return (x, z) => {
    const column = z * sizeX + x;
    const isHole = neighboursOf(column).every((other) => heights[other] > heights[column]);
    return area.has(column) && !isHole;
  };
}

/** The height of each column, or NaN where its top is a tree or it is empty. */
function groundHeights(blocks: VoxelWorld): number[] {
  const { sizeX, sizeZ, materials } = blocks;
  const tree = [materials.idOf("wood"), materials.idOf("leaves")];
  const heights: number[] = [];
  for (let z = 0; z < sizeZ; z++) {
    for (let x = 0; x < sizeX; x++) {
      const y = blocks.heightAt(x, z);
      heights.push(y === 0 || tree.includes(blocks.get(x, y - 1, z)) ? NaN : y);
    }
  }
  return heights;
}

/** Flood-fills each area of columns that steps and jumps connect, and gives the largest. */
function largestArea(
  heights: readonly number[],
  neighboursOf: (column: number) => number[],
): Set<number> {
  const isVisited = heights.map(Number.isNaN);
  let largest: number[] = [];
  for (let start = 0; start < heights.length; start++) {
    if (isVisited[start]) continue;
    isVisited[start] = true;
    const area = [start];
    for (const column of area) {
      for (const other of neighboursOf(column)) {
        if (isVisited[other] || Math.abs(heights[other] - heights[column]) > JUMP_HEIGHT) continue;
        isVisited[other] = true;
        area.push(other);
      }
    }
    if (area.length > largest.length) largest = area;
  }
  return new Set(largest);
}
