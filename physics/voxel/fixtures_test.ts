/** What the tests of solid worlds share. */
import { installVoxels, VoxelWorld } from "@basalt/voxel";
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
    super([installVoxels(makeWorld), installVoxelCollision(options)]);
  }

  get blocks(): VoxelWorld {
    return this.world.resource(VoxelWorld);
  }
}
