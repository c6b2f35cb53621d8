/**
 * For tests: a slow and plain way to work out light, and random worlds to compare it on.
 *
 * @module
 */
import type { GameRandom, Vec3 } from "@basalt/core";
import type { Block } from "../material/blocks.ts";
import { VoxelMaterials } from "../material/materials.ts";
import { FACINGS } from "../material/shapes.ts";
import type { ColumnGenerator } from "../terrain/column_generator.ts";
import type { VoxelWorld } from "../world/voxel_world.ts";

export const materials: VoxelMaterials = new VoxelMaterials([
  { name: "torch", emits: 14, shape: "cross" },
  { name: "lamp", emits: 15 },
  { name: "ember", emits: 3 },
  { name: "glass", transparent: true },
  { name: "water", fluid: {} },
  { name: "slab", shape: "slab" },
  { name: "glowing_slab", shape: "slab", emits: 9 },
  { name: "stairs", shape: "stairs" },
  { name: "ceiling", shape: [{ min: [0, 0.5, 0], max: [1, 1, 1] }] },
  { name: "door", shape: [{ min: [0, 0, 0], max: [1, 1, 0.125] }] },
]);

/** Steps of ground with a tunnel every few metres, a few lamps, and slabs that float above. */
export const tunnels: ColumnGenerator = {
  name: "tunnels",
  version: 1,
  generateColumn(column) {
    for (let z = column.minZ; z < column.minZ + 16; z++) {
      for (let x = column.minX; x < column.minX + 16; x++) {
        column.fill(x, z, 0, 24 + (x + 2 * z >> 2 & 15), "stone");
        if ((x & 7) < 2 || (z & 15) < 3) column.fill(x, z, 12, 19, "empty");
        if ((x & 31) === 0 && (z & 31) === 17) column.set(x, 11, z, "lamp");
        if ((x & 31) > 20 && (z & 31) > 12) column.set(x, 42, z, "slab");
      }
    }
  },
};

const STEPS: Readonly<Record<string, Vec3>> = {
  west: [-1, 0, 0],
  east: [1, 0, 0],
  down: [0, -1, 0],
  up: [0, 1, 0],
  north: [0, 0, -1],
  south: [0, 0, 1],
};
const SIDES = Object.keys(STEPS);

/** Stated by name, so that it checks what the engine works out from the boxes. */
function closedSidesOf({ material: { name, transparent, shape }, facing }: Block): string[] {
  if (transparent || shape === "cross") return [];
  if (name.endsWith("slab")) return ["down"];
  if (name === "stairs") return ["down", facing];
  if (name === "ceiling") return ["up"];
  return name === "door" ? [facing] : SIDES;
}

/** The least x and z of some voxels, and then the ends. They are as high as the world. */
export type Area = readonly [minX: number, minZ: number, endX: number, endZ: number];

/** Gives `sky << 4 | block` within an area, from a search that visits each voxel on its own. */
export function lightByBruteForce(
  blocks: VoxelWorld,
  area: Area,
): (x: number, y: number, z: number) => number {
  const { min, max } = blocks.bounds;
  const minX = Math.max(min[0], area[0] - 16);
  const minZ = Math.max(min[2], area[1] - 16);
  const endX = Math.min(max[0], area[2] + 16);
  const endZ = Math.min(max[2], area[3] + 16);
  // There is one more voxel on each side, which light never enters.
  const width = endX - minX + 2;
  const height = blocks.sizeY + 2;
  const length = width * height * (endZ - minZ + 2);
  const indexOf = (x: number, y: number, z: number) =>
    ((z - minZ + 1) * width + x - minX + 1) * height + y + 1;
  const steps = SIDES.map((side) => indexOf(...STEPS[side]) - indexOf(0, 0, 0));

  const closed = new Uint8Array(length);
  const isInside = new Uint8Array(length);
  const emitters: [index: number, level: number][] = [];
  const skyVoxels: number[] = [];
  const closedBits = new Map<Block, number>();
  for (let z = minZ - 1; z <= endZ; z++) {
    for (let x = minX - 1; x <= endX; x++) {
      const isInWorld = x >= min[0] && x < max[0] && z >= min[2] && z < max[2];
      for (let y = 0; y <= blocks.sizeY; y++) {
        const index = indexOf(x, y, z);
        if (!isInWorld || y === blocks.sizeY) skyVoxels.push(index);
        else if (x >= minX && x < endX && z >= minZ && z < endZ) {
          const block = blocks.blockAt(x, y, z);
          if (!closedBits.has(block)) {
            const bits = closedSidesOf(block).map((side) => 1 << SIDES.indexOf(side));
            closedBits.set(block, bits.reduce((all, bit) => all | bit, 0));
          }
          isInside[index] = 1;
          closed[index] = closedBits.get(block)!;
          if (block.material.emits) emitters.push([index, block.material.emits]);
        }
      }
    }
  }

  const queue: number[] = [];
  function offer(levels: Uint8Array, from: number, side: number, level: number): void {
    const to = from + steps[side];
    if (!isInside[to] || closed[to] >> (side ^ 1) & 1 || levels[to] >= level) return;
    levels[to] = level;
    queue.push(to);
  }
  function flood(levels: Uint8Array, isSky: boolean): void {
    for (const from of queue) {
      for (let side = 0; side < 6; side++) {
        const isUndimmed = isSky && levels[from] === 15 && SIDES[side] === "down";
        if (closed[from] >> side & 1) continue;
        offer(levels, from, side, isUndimmed ? 15 : levels[from] - 1);
      }
    }
    queue.length = 0;
  }

  const sky = new Uint8Array(length);
  for (const index of skyVoxels) {
    sky[index] = 15;
    queue.push(index);
  }
  flood(sky, true);
  const block = new Uint8Array(length);
  for (const [index, level] of emitters) {
    block[index] = Math.max(block[index], level);
    queue.push(index);
    for (let side = 0; side < 6; side++) offer(block, index, side, level - 1);
  }
  flood(block, false);
  return (x, y, z) => sky[indexOf(x, y, z)] << 4 | block[indexOf(x, y, z)];
}

/** Throws at the first voxel of an area where `actual`, by default `lightAt`, is wrong. */
export function assertLightIsRight(
  blocks: VoxelWorld,
  area: Area,
  actual = (x: number, y: number, z: number): number => {
    const { sky, block } = blocks.lightAt(x, y, z);
    return sky << 4 | block;
  },
): void {
  const expected = lightByBruteForce(blocks, area);
  for (let z = area[1]; z < area[3]; z++) {
    for (let x = area[0]; x < area[2]; x++) {
      for (let y = 0; y < blocks.sizeY; y++) {
        if (actual(x, y, z) === expected(x, y, z)) continue;
        const [got, wanted] = [actual, expected].map((light) => light(x, y, z).toString(16));
        throw new Error(`The light at ${x}, ${y}, ${z} is 0x${got}, and should be 0x${wanted}`);
      }
    }
  }
}

const NAMES = [
  ...["empty", "empty", "empty", "stone", "stone", "torch", "lamp", "ember", "glass", "water"],
  ...["slab", "glowing_slab", "stairs", "ceiling", "door"],
];

/** Makes one edit that starts in an area, often at a chunk's border or at the world's top or bottom. */
export function editAtRandom(
  blocks: VoxelWorld,
  random: GameRandom,
  area: Area,
  largeShare = 0,
): void {
  const below = (count: number) => Math.floor(random.next() * count);
  const between = (start: number, end: number) => {
    const value = start + below(end - start);
    return below(2) ? value : below(2) ? value & ~15 : value | 15;
  };
  const x = between(area[0], area[2]);
  const y = between(0, blocks.sizeY);
  const z = between(area[1], area[3]);
  const name = NAMES[below(NAMES.length)];
  const options = { facing: FACINGS[below(4)] };
  const fill = (sizeX: number, sizeY: number, sizeZ: number) =>
    blocks.fillBox([x, y, z], [x + sizeX, y + sizeY, z + sizeZ], name, options);
  if (random.next() < largeShare) return void fill(20, 17, 18);
  const edits = [
    () => blocks.edit(x, y, z, name, options),
    () => blocks.edit(x, y, z, name, options),
    () => blocks.fillSphere([x, y, z], 2.5, name, options),
    () => blocks.fillBox([x, y, z], [x + 1, blocks.sizeY, z + 1], "empty"),
    () => fill(1 + below(12), 1, 1 + below(12)),
  ];
  edits[below(edits.length)]();
}
