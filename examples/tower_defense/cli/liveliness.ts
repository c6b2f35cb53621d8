import type { World } from "@basalt/core";
import { Target } from "../shared/components.ts";
import { Bolt, Burst, Shell, Tower } from "../towers/data/components.ts";

/** Past this, more creeps make no better picture. */
const CROWD = 16;

/** How much is going on, for choosing a screenshot's moment. */
export function liveliness(world: World): number {
  const shots = world.query(Bolt).count() + world.query(Shell).count();
  return Math.min(CROWD, world.query(Target).count()) + world.query(Tower).count() + shots +
    3 * world.query(Burst).count();
}
