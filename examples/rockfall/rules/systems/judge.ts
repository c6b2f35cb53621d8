import type { World } from "@basalt/core";
import { WaveStarted } from "../../shared/events.ts";
import { Standing, Status } from "../../shared/standing.ts";
import { WAVE_SECONDS, WAVES } from "../data/config.ts";

/** Moves on through the waves, and ends the game. Dying in the last step is a loss. */
export function judge(world: World): void {
  const standing = world.resource(Standing);
  standing.ticks++;
  if (standing.health === 0) return world.setState(Status.lost);
  if (standing.ticks < Math.round(standing.wave * WAVE_SECONDS / world.dt)) return;
  if (standing.wave === WAVES) world.setState(Status.won);
  else world.emit(new WaveStarted(++standing.wave));
}
