import type { World } from "@basalt/core";
import { playerBundle } from "../data/bundles.ts";

export function spawnPlayer(world: World): void {
  world.spawn(playerBundle());
}
