import type { VoxelMaterialOptions } from "../../material/material.ts";

/** What `wilderness` uses beyond the built-in materials. Their order decides their ids. */
export const WILDERNESS_MATERIALS: readonly VoxelMaterialOptions[] = Object.freeze(([
  { name: "water", color: 0x0892e0, fluid: Object.freeze({ spread: 7 }) },
  { name: "snow", color: 0xf2f5f8 },
  { name: "gravel", color: 0x6f6b66 },
  { name: "log", color: 0x6b4a2b },
  { name: "leaves", color: 0x3f7f35 },
  { name: "needles", color: 0x28583a },
  { name: "cactus", color: 0x4f8f4a },
  { name: "tall_grass", color: 0x86c85a, shape: "cross" },
  { name: "flower", color: 0xe8c83c, shape: "cross" },
  { name: "coal_ore", color: 0x35363a },
  { name: "iron_ore", color: 0xb98a6a },
  { name: "gold_ore", color: 0xe0b434 },
] satisfies VoxelMaterialOptions[]).map((material) => Object.freeze(material)));
