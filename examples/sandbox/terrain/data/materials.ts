import { VoxelMaterials } from "@basalt/voxel";

/** Colours and texture keys are for presentation alone, and are no part of the state. */
export const MATERIALS: VoxelMaterials = new VoxelMaterials([
  { name: "stone", textures: "stone" },
  { name: "dirt", textures: "dirt" },
  { name: "grass", textures: { top: "grass", side: "turf", bottom: "dirt" } },
  { name: "sand", textures: "sand" },
  { name: "wood", color: 0x6b4a2b, textures: { top: "rings", side: "bark", bottom: "rings" } },
  { name: "leaves", color: 0x3c7a34, textures: "leaves" },
]);
