/**
 * A naive mesher to hold the real one against. It cuts each voxel into **cells** of a quarter of a metre,
 * and knows the world only through `blockAt` and `lightAt`.
 *
 * @module
 */
import { GameRandom } from "@basalt/core";
import { type Block, type Vec3, VoxelMaterials, VoxelWorld } from "@basalt/voxel";

export const CELLS = 4;

export const materials = new VoxelMaterials([
  { name: "glass", transparent: true },
  { name: "lamp", emits: 11 },
  { name: "slab", shape: "slab" },
  { name: "stairs", shape: "stairs" },
  { name: "glass_stairs", shape: "stairs", transparent: true },
  {
    name: "chair",
    shape: [
      { min: [0.25, 0, 0.25], max: [0.5, 0.25, 0.75] },
      { min: [0, 0.25, 0], max: [0.75, 0.5, 1] },
      { min: [0, 0.5, 0], max: [0.75, 1, 0.25] },
      { min: [0.75, 0.25, 0.5], max: [1, 0.75, 0.75] },
    ],
  },
  { name: "torch", shape: "cross", emits: 14 },
  { name: "fern", shape: "cross" },
  { name: "water", fluid: { spread: 3 } },
  { name: "oil", fluid: { spread: 1 } },
]);

export const ALL_NAMES = materials.all.map(({ name }) => name);

/** An endless world with a few metres of random blocks, around the corner of eight chunks at `[x, 16, z]`. */
export function randomWorld(seed: number, names: readonly string[], x = 0, z = 0): VoxelWorld {
  const blocks = VoxelWorld.endless({ chunksY: 2, materials });
  const random = new GameRandom(seed);
  const pick = <T>(values: readonly T[]): T => values[Math.floor(random.next() * values.length)];
  for (let edit = 0; edit < 120; edit++) {
    const material = materials.get(pick(["empty", ...names]));
    const min = [x, 16, z].map((middle) => middle + pick([-4, -3, -2, -1, 0, 1, 2]));
    const max = min.map((start) => start + pick(edit < 20 ? [1, 3, 5] : [1, 1, 2]));
    const facing = pick(["north", "east", "south", "west"] as const);
    const level = material.fluid &&
      pick(["source", "falling", 1, material.fluid.spread, material.fluid.spread] as const);
    blocks.fillBox(min as Vec3, max as Vec3, material.id, { facing, level });
  }
  return blocks;
}

export const moved = (point: Vec3, axis: number, by: number) =>
  point.with(axis, point[axis] + by) as Vec3;

const isCube = ({ boxes }: Block) =>
  boxes.length === 1 && boxes[0].min.every((at) => at === 0) &&
  boxes[0].max.every((at) => at === 1);

export const isOpaque = (block: Block) => isCube(block) && !block.material.transparent;

export const keyOf = (material: number, cell: Vec3, axis: number, sign: number) =>
  `${materials.all[material].name} at ${cell} towards ${sign > 0 ? "+" : "-"}${"xyz"[axis]}`;

/** Each cell's face that should show, in a world from `randomWorld` at the origin. Crosses have none. */
export function facesByRule(blocks: VoxelWorld): string[] {
  const keys: string[] = [];
  const reach = 12;
  const size = 2 * reach * CELLS;
  const indexOf = ([x, y, z]: Vec3) => (x * size + y) * size + z;
  const cells = new Map<number, { cell: Vec3; block: Block }>();
  eachPoint([-4, 12, -4], [7, 23, 7], (voxel) => {
    const block = blocks.blockAt(...voxel);
    if (block.material.shape === "cross") return;
    for (const { min, max } of block.boxes) {
      const inCells = (point: Readonly<Vec3>) =>
        point.map((at, axis) => (at + voxel[axis]) * CELLS) as Vec3;
      eachPoint(inCells(min), inCells(max), (cell) => cells.set(indexOf(cell), { cell, block }));
    }
  });
  for (const { cell, block } of cells.values()) {
    for (let side = 0; side < 6; side++) {
      const axis = side >> 1;
      const sign = side & 1 ? 1 : -1;
      const other = cells.get(indexOf(cell) + sign * size ** (2 - axis))?.block;
      const isHidden = other !== undefined &&
        (other.material === block.material ||
          (!other.material.transparent && (isCube(other) || !isCube(block))));
      if (!isHidden) keys.push(keyOf(block.material.id, cell, axis, sign));
    }
  }
  return keys.sort();
}

export function eachPoint(min: Vec3, end: Vec3, visit: (point: Vec3) => void): void {
  for (let x = min[0]; x < end[0]; x++) {
    for (let y = min[1]; y < end[1]; y++) for (let z = min[2]; z < end[2]; z++) visit([x, y, z]);
  }
}

/** Openness, block light and sky light at a point of a plane across `axis`, which `front` lies before. */
export function shadeByRule(blocks: VoxelWorld, front: Vec3, axis: number, point: Vec3): Vec3 {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const isOpen = (voxel: Vec3) => !isOpaque(blocks.blockAt(...voxel));
  const shade: Vec3 = [0, 0, 0];
  for (const [alongU, alongV] of [[0, 0], [0, 1], [1, 0], [1, 1]]) {
    const weight = (1 - Math.abs(front[u] + alongU - point[u])) *
      (1 - Math.abs(front[v] + alongV - point[v]));
    if (weight === 0) continue;
    const beside = moved(front, u, 2 * alongU - 1);
    const sides = [beside, moved(front, v, 2 * alongV - 1)].filter(isOpen);
    const diagonal = sides.length > 0 ? [moved(beside, v, 2 * alongV - 1)].filter(isOpen) : [];
    const open = [front, ...sides, ...diagonal];
    shade[0] += weight * (open.length - 1) / 3;
    for (const voxel of open) {
      const { block, sky } = blocks.lightAt(...voxel);
      shade[1] += weight * block / open.length;
      shade[2] += weight * sky / open.length;
    }
  }
  return shade;
}
