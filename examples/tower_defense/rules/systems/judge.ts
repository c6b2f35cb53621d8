import type { World } from "@basalt/core";
import { WavesEnded } from "../../shared/events.ts";
import { Standing, Status } from "../../shared/standing.ts";

/** The game is lost with the last life, and won by outlasting the last wave. */
export function judge(world: World): void {
  const standing = world.resource(Standing);
  if (standing.lives > 0 && world.events(WavesEnded).length === 0) return;
  standing.finalTick = world.tick;
  world.setState(standing.lives > 0 ? Status.won : Status.lost);
}
