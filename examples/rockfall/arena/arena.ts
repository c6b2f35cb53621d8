import { type GameBuilder, Schedules } from "@basalt/core";
import { buildArena } from "./systems/build_arena.ts";

/** The slope, the strip, their walls and the camera. */
export function installArena(game: GameBuilder): void {
  game.addSystem(Schedules.startup, buildArena);
}
