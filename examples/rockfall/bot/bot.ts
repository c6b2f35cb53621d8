import { every, type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { THINK_SECONDS } from "./data/config.ts";
import { play } from "./systems/play.ts";

/** A player that sees what a person would, thinks no more often, and writes the same input. */
export function installBot(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, play, {
    inSet: Sets.planning,
    runIf: every(THINK_SECONDS, { keepEvents: false }),
  });
}
