/** The shapes, colours and textures of blocks. The generator adds those that are not here. */
import { VoxelMaterials } from "@basalt/voxel";

export function makeMaterials(): VoxelMaterials {
  return new VoxelMaterials([
    { name: "planks", color: 0xb98f55 },
    { name: "bricks", color: 0x8d8f96 },
    { name: "glass", color: 0xcfe8f2, transparent: true },
    { name: "torch", color: 0xffc860, shape: "cross", emits: 14 },
    { name: "chest", color: 0x9a6a2f },
  ]);
}
