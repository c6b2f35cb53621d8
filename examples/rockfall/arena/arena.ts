import { type GameBuilder, Schedules } from "@basalt/core";
import { buildArena } from "./systems/build_arena.ts";

/** A yard between two walls, with a slope at one end and a drop at the other. */
export function installArena(game: GameBuilder): void {
  game.addSystem(Schedules.startup, buildArena);
}
