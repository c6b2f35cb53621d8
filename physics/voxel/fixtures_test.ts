/** What the tests of solid worlds share. */
import { type ColumnGenerator, installVoxels, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { Scene } from "../fixtures_test.ts";
import { installVoxelCollision, type VoxelCollisionOptions } from "./mod.ts";

export class BlockScene extends Scene {
  /** Level ground, 4 high. */
  static level(chunks: number, options?: VoxelCollisionOptions, chunksY = 1): BlockScene {
    const terrain = { seed: 1, groundHeight: 4, amplitude: 0 };
    return new BlockScene(
      () => new VoxelWorld({ chunksX: chunks, chunksY, chunksZ: chunks, terrain }),
      options,
    );
  }

  constructor(makeWorld: () => VoxelWorld, options?: VoxelCollisionOptions) {
    super([installVoxels(() => makeWorld()), installVoxelCollision(options)]);
  }

  get blocks(): VoxelWorld {
    return this.world.resource(VoxelWorld);
  }
}

export const materials = new VoxelMaterials([
  { name: "slab", shape: "slab" },
  { name: "stairs", shape: "stairs" },
  { name: "fern", shape: "cross" },
  { name: "post", shape: [{ min: [0.25, 0, 0.5], max: [0.5625, 0.875, 0.6875] }] },
  { name: "water", fluid: {} },
]);

/** An endless world of level ground, 4 high, which counts the chunk columns that it generates. */
export function endlessPlain(cachedColumns?: number, counter = { columns: 0 }): VoxelWorld {
  const generator: ColumnGenerator = {
    name: "plain",
    version: 1,
    defaults: {},
    generateColumn(column) {
      counter.columns++;
      for (let z = column.minZ; z < column.minZ + 16; z++) {
        for (let x = column.minX; x < column.minX + 16; x++) column.fill(x, z, 0, 4, "stone");
      }
    },
  };
  return VoxelWorld.endless({
    chunksY: 2,
    materials,
    terrain: { seed: 1, generator },
    cachedColumns,
  });
}
