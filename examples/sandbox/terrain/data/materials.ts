import { VoxelMaterials } from "@basalt/voxel";

export const MATERIALS: VoxelMaterials = new VoxelMaterials([
  { name: "wood", color: 0x6b4a2b },
  { name: "leaves", color: 0x3c7a34 },
]);
