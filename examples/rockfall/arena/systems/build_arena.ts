import type { World } from "@basalt/core";
import { cameraBundle, fenceBundles, sceneryBundles } from "../data/bundles.ts";

export function buildArena(world: World): void {
  for (const parts of [...sceneryBundles(), ...fenceBundles(), cameraBundle()]) world.spawn(parts);
}
