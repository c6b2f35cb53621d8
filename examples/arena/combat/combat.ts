import { type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { advanceStances } from "./systems/advance_stances.ts";
import { landStrikes } from "./systems/land_strikes.ts";
import { moveFighters } from "./systems/move_fighters.ts";

/** What all fighters have in common: stances, movement, hits and falling. */
export function installCombat(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, advanceStances, { inSet: Sets.timing })
    .addSystem(Schedules.fixedUpdate, moveFighters, { inSet: Sets.moving })
    .addSystem(Schedules.postPhysics, landStrikes, { inSet: Sets.striking });
}
