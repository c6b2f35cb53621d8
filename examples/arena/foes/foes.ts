import { type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { hunt } from "./systems/hunt.ts";

/** How raiders and giants go after the hero. */
export function installFoes(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, hunt, { inSet: Sets.deciding });
}
