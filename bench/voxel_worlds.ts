/**
 * The worlds that the voxel benchmarks run on, and the forms in which peers read them.
 *
 * @module
 */
import { GameRandom, type Vec3 } from "@basalt/core";
import { type TerrainOptions, Voxels, VoxelWorld } from "@basalt/voxel";
import { MATERIALS, wilds } from "../examples/sandbox/terrain.ts";

export const WIDTH = 64, HEIGHT = 32;

export const TERRAINS: Readonly<Record<string, TerrainOptions>> = {
  terrain: { seed: 7 },
  // Three levels of caves, under trees.
  caves: { seed: 7, generator: wilds, groundHeight: 20 },
};

export function makeWorld(terrain: TerrainOptions, width = WIDTH, height = HEIGHT): VoxelWorld {
  const chunksX = width / 16, chunksY = height / 16;
  return new VoxelWorld({ chunksX, chunksY, chunksZ: chunksX, terrain, materials: MATERIALS });
}

/** How far an index into a flat copy moves along x and z. Along y it moves by 1. */
export const STEP_X = HEIGHT + 2, STEP_Z = STEP_X * (WIDTH + 2);

export function flatIndex(x: number, y: number, z: number): number {
  return (z + 1) * STEP_Z + (x + 1) * STEP_X + y + 1;
}

/** The voxels in one array, padded with `outside` so that a peer needs no bounds checks. */
export function flatCopy(blocks: VoxelWorld, outside: number): Uint16Array {
  const cells = new Uint16Array(STEP_Z * (WIDTH + 2)).fill(outside);
  eachVoxel((x, y, z) => cells[flatIndex(x, y, z)] = blocks.get(x, y, z));
  return cells;
}

export function eachVoxel(visit: (x: number, y: number, z: number) => void): void {
  for (let z = 0; z < WIDTH; z++) {
    for (let x = 0; x < WIDTH; x++) for (let y = 0; y < HEIGHT; y++) visit(x, y, z);
  }
}

/**
 * The air voxels just above the middle of a clear, level 3 x 3 floor, in shuffled order. If the
 * world has caves, half of them are in caves.
 */
export function clearings(blocks: VoxelWorld): Vec3[] {
  const found: Vec3[] = [];
  const leaves = MATERIALS.idOf("leaves");
  const isFloor = (x: number, y: number, z: number): boolean =>
    blocks.isSolid(x, y - 1, z) && blocks.get(x, y - 1, z) !== leaves &&
    [0, 1, 2].every((up) => !blocks.isSolid(x, y + up, z));
  eachVoxel((x, y, z) => {
    if ([-1, 0, 1].every((dx) => [-1, 0, 1].every((dz) => isFloor(x + dx, y, z + dz)))) {
      found.push([x, y, z]);
    }
  });
  const random = new GameRandom("clearings");
  const { below = [], above = [] } = Object.groupBy(
    random.shuffle(found),
    ([x, y, z]) => blocks.get(x, y - 1, z) === Voxels.stone ? "below" : "above",
  );
  return below.length === 0 ? above : random.shuffle([...below, ...above.slice(0, below.length)]);
}
