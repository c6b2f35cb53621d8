import type { World } from "@basalt/core";
import { HALF_DEPTH, HALF_WIDTH } from "../../shared/arena.ts";
import { pickupBundle } from "../data/bundles.ts";
import { KINDS } from "../data/config.ts";

export function dropPickup(world: World): void {
  const { random } = world, within = (half: number): number => random.range(1 - half, half - 1);
  world.spawn(pickupBundle(random.pick(KINDS), within(HALF_WIDTH), within(HALF_DEPTH)));
}
