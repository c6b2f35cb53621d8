/** The shapes, colours and textures of blocks. The generator adds what is not given here. */
import { VoxelMaterials } from "@basalt/voxel";

/** The generator's blocks that have one texture, of the same name. */
const NATURAL = [
  "stone",
  "dirt",
  "sand",
  "snow",
  "gravel",
  "water",
  "coal_ore",
  "iron_ore",
  "gold_ore",
];
const PLANTS = ["leaves", "needles", "cactus", "tall_grass", "flower"];

export function makeMaterials(): VoxelMaterials {
  return new VoxelMaterials([
    { name: "planks", color: 0xb98f55, textures: "planks" },
    { name: "bricks", color: 0x8d8f96, textures: "bricks" },
    { name: "glass", color: 0xcfe8f2, textures: "glass", transparent: true },
    { name: "torch", color: 0xffc860, textures: "torch", shape: "cross", emits: 14 },
    {
      name: "chest",
      color: 0x9a6a2f,
      textures: { top: "chest_top", side: "chest_side", bottom: "chest_top" },
    },
    { name: "grass", textures: { top: "grass", side: "grass_side", bottom: "dirt" } },
    { name: "log", textures: { top: "log_top", side: "log", bottom: "log_top" } },
    ...[...NATURAL, ...PLANTS].map((name) => ({ name, textures: name })),
  ]);
}
