import type { World } from "@basalt/core";
import { levelOf } from "../../shared/level.ts";
import { spotBundle } from "../data/bundles.ts";

export function layOutSpots(world: World): void {
  const { spots } = levelOf(world);
  world.spawnMany(spots.length, (index) => spotBundle(spots[index], index));
}
