import type { World } from "@basalt/core";
import { Collider, Physics } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { FIGURE_HEIGHT, FIGURE_RADIUS, type Position } from "./figure.ts";
import { Layers } from "./shared.ts";

const BODY = Collider.cylinder(FIGURE_RADIUS, FIGURE_HEIGHT);

/** The open ground nearest the middle of the world that is free of crates. */
export function spawnPoint(world: World): Position {
  const blocks = world.resource(VoxelWorld);
  const physics = world.resource(Physics);
  const { sizeX, sizeY, sizeZ } = blocks;
  const isOpenGround = findOpenGround(blocks);
  for (const [dx, dz] of spiral(Math.min(sizeX, sizeZ) / 2)) {
    const x = sizeX / 2 + dx, z = sizeZ / 2 + dz;
    if (!isOpenGround(x, z)) continue;
    const y = blocks.heightAt(x, z);
    const crates = physics.overlap(BODY, [x + 0.5, y + FIGURE_HEIGHT / 2, z + 0.5], {
      layers: Layers.crates,
    });
    if (crates.length === 0) return { x: x + 0.5, y, z: z + 0.5 };
  }
  return { x: sizeX / 2 + 0.5, y: sizeY + FIGURE_HEIGHT, z: sizeZ / 2 + 0.5 };
}

/** Offsets from a middle, in `rings` ever larger squares. */
function* spiral(rings: number): Generator<readonly [dx: number, dz: number]> {
  yield [0, 0];
  for (let ring = 1; ring < rings; ring++) {
    for (let step = 0; step < 2 * ring; step++) {
      // From the middle of each side, which is nearer than its corners.
      const side = step <= ring ? step : ring - step;
      yield* [[ring, side], [-side, ring], [-ring, -side], [side, -ring]] as const;
    }
  }
}

/** How many blocks a player can jump up. */
const JUMP_HEIGHT = 1;
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]] as const;

/**
 * Gives a test for whether the top of a column is open ground: part of the largest area that a player
 * can cross in both directions, and not a hole in it. That rules out trees, pits, towers and pens.
 */
function findOpenGround(blocks: VoxelWorld): (x: number, z: number) => boolean {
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
