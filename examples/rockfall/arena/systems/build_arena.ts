import type { World } from "@basalt/core";
import { fenceBundle, slopeBundle, wallBundle, yardBundle } from "../data/bundles.ts";

export function buildArena(world: World): void {
  world.spawn(yardBundle());
  world.spawn(slopeBundle());
  for (const side of [-1, 1]) {
    world.spawn(wallBundle(side));
    world.spawn(fenceBundle(side));
  }
}
