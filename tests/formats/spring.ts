/**
 * The game that made the files of voxel format 2 in this folder. Never change it.
 *
 * @module
 */
import { type GameBuilder, Schedules, type World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import {
  ChunkLoader,
  type ColumnGenerator,
  installVoxels,
  VoxelMaterials,
  VoxelWorld,
} from "@basalt/voxel";

export const FAR = -1_000_000;

export const materials = new VoxelMaterials([
  { name: "steps", shape: "stairs" },
  { name: "water", fluid: { spread: 5 } },
]);

export const ledges: ColumnGenerator<{ height: number }> = {
  name: "ledges",
  version: 1,
  defaults: { height: 14 },
  materials: [{ name: "slate" }],
  generateColumn(column, seed, { height }) {
    for (let z = column.minZ; z < column.minZ + 16; z++) {
      for (let x = column.minX; x < column.minX + 16; x++) {
        column.fill(x, z, 0, height + (x + Number(seed) >> 2 & 3), "slate");
      }
    }
  },
};

function makeWorld(): VoxelWorld {
  return VoxelWorld.endless({ chunksY: 2, materials, terrain: { seed: 1, generator: ledges } });
}

/** One spring has a loader beside it, and the one that is far away waits for one. */
function build(world: World): void {
  const blocks = world.resource(VoxelWorld);
  for (const x of [0, FAR]) blocks.edit(x, 17, 0, "water");
  blocks.edit(2, 14, 1, "steps", { facing: "east" });
  blocks.edit(FAR, 14, -3, "steps", { facing: "south" });
  world.spawn([Transform({ x: 0.5, y: 16.5, z: 0.5 }), ChunkLoader({ radius: 20 })]);
}

function installSpring(game: GameBuilder): void {
  game.addSystem(Schedules.startup, build);
}

export const SPRING = { features: [installVoxels(makeWorld), installSpring] };
