import type { VoxelWorld } from "@basalt/voxel";
import type { Bounds } from "../math/bounds.ts";
import { type Blocks, CUBE, type ShapeBox } from "../query/block_ground.ts";

/** A voxel world in the form that the rest of physics reads. */
export class VoxelBlocks implements Blocks {
  readonly bounds: Bounds;
  readonly isEndless: boolean;
  readonly hasShapes: boolean;

  constructor(readonly voxels: VoxelWorld) {
    const { min: [minX, minY, minZ], max: [maxX, maxY, maxZ] } = voxels.bounds;
    this.bounds = { minX, minY, minZ, maxX, maxY, maxZ };
    this.isEndless = voxels.isEndless;
    this.hasShapes = voxels.materials.all.some(({ solid, shape }) => solid && shape !== undefined);
  }

  solidAt(x: number, y: number, z: number): readonly ShapeBox[] | undefined {
    if (this.isEndless && !this.#hasColumn(x, z)) return undefined;
    if (!this.voxels.isSolid(x, y, z)) return undefined;
    if (!this.hasShapes) return CUBE;
    const { material, boxes } = this.voxels.blockAt(x, y, z);
    return material.shape === undefined ? CUBE : boxes;
  }

  /** An endless world refuses to be read past its limit, where physics sees air. */
  #hasColumn(x: number, z: number): boolean {
    const { bounds } = this;
    return x >= bounds.minX && x < bounds.maxX && z >= bounds.minZ && z < bounds.maxZ;
  }
}
