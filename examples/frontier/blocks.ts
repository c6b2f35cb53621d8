/** The endless world, and how hard each of its blocks is. */
import type { Feature, Vec3, World } from "@basalt/core";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { BlockBroken } from "./events.ts";
import type { Item } from "./items.ts";
import { makeMaterials } from "./materials.ts";
import { BODY, type Position } from "./shared.ts";

export interface BlockKind {
  /** The seconds that it takes to dig by hand. */
  readonly seconds: number;
  readonly gives?: Item;
  /** How often it gives that. By default, always. */
  readonly chance?: number;
  /** The lowest tier of pickaxe that gets anything from it. */
  readonly tier?: number;
  /** How many blows of a zombie break it. Without this it is strong, and they cannot. */
  readonly blows?: number;
}

/** By the material's name. Air and water cannot be dug. */
export const BLOCKS: Readonly<Record<string, BlockKind | undefined>> = {
  tall_grass: { seconds: 0 },
  flower: { seconds: 0 },
  torch: { seconds: 0, gives: "torch" },
  leaves: { seconds: 0.25, gives: "apple", chance: 0.15, blows: 2 },
  needles: { seconds: 0.25, blows: 2 },
  glass: { seconds: 0.3, gives: "glass", blows: 3 },
  snow: { seconds: 0.4, gives: "dirt", blows: 4 },
  sand: { seconds: 0.5, gives: "sand", blows: 4 },
  gravel: { seconds: 0.6, gives: "sand", blows: 6 },
  grass: { seconds: 0.6, gives: "dirt", blows: 6 },
  dirt: { seconds: 0.6, gives: "dirt", blows: 6 },
  cactus: { seconds: 0.8, gives: "log", blows: 6 },
  planks: { seconds: 1, gives: "planks", blows: 20 },
  log: { seconds: 1.4, gives: "log", blows: 30 },
  chest: { seconds: 1.4, gives: "chest" },
  stone: { seconds: 2, gives: "stone", tier: 1 },
  bricks: { seconds: 2, gives: "bricks", tier: 1 },
  coal_ore: { seconds: 2.5, gives: "coal", tier: 1 },
  iron_ore: { seconds: 4, gives: "iron", tier: 2 },
  gold_ore: { seconds: 5, gives: "gold", tier: 3 },
};

function makeWorld(world: World): VoxelWorld {
  const terrain = { seed: world.random.int(0, 1e9) };
  return VoxelWorld.endless({ chunksY: 5, materials: makeMaterials(), terrain });
}

export const installBlocks: Feature = installVoxels(makeWorld);

export function materialAt(world: World, voxel: Vec3): string {
  return world.resource(VoxelWorld).blockAt(...voxel).material.name;
}

/** The bottom layer stays, so that nobody falls out of the world. */
export function kindAt(world: World, voxel: Vec3): BlockKind | undefined {
  return voxel[1] < 1 ? undefined : BLOCKS[materialAt(world, voxel)];
}

export function breakBlock(world: World, voxel: Vec3, item?: Item): void {
  world.emit(new BlockBroken(voxel, materialAt(world, voxel), item));
  world.resource(VoxelWorld).edit(...voxel, "empty");
}

/** Where to put a player who should be at a place: there, or above whatever now fills it. */
export function freePlace(world: World, { x, y, z }: Position): Position {
  const blocks = world.resource(VoxelWorld);
  if (fits(blocks, { x, y, z })) return { x, y, z };
  const column = { x: Math.floor(x), z: Math.floor(z) };
  const isSolid = (height: number) => blocks.isSolid(column.x, Math.floor(height), column.z);
  let feet = y;
  while (isSolid(feet) || isSolid(feet + 1) || isSolid(feet + BODY.height)) {
    feet = Math.floor(feet) + 1;
  }
  return { x: column.x + 0.5, y: feet, z: column.z + 0.5 };
}

function fits(blocks: VoxelWorld, { x, y, z }: Position): boolean {
  const sides = [-BODY.radius, BODY.radius];
  const isFree = (east: number, up: number, south: number) =>
    !blocks.isSolid(Math.floor(x + east), Math.floor(y + up), Math.floor(z + south));
  return [0, 1, BODY.height].every((up) =>
    sides.every((east) => sides.every((south) => isFree(east, up, south)))
  );
}
