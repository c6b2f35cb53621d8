import { type GameBuilder, inState, Schedules } from "@basalt/core";
import { Phase } from "../shared/progress.ts";
import { Sets } from "../shared/sets.ts";
import { fight } from "./systems/fight.ts";
import { goShopping } from "./systems/go_shopping.ts";

/** A player that acts through the same input and events as a person. */
export function installBot(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, fight, { inSet: Sets.planning })
    .addSystem(Schedules.postPhysics, goShopping, {
      inSet: Sets.planning,
      runIf: inState(Phase.shopping),
    });
}
