import { type GameBuilder, Schedules } from "@basalt/core";
import * as events from "./events.ts";
import { Fighter, Foe, Hero, Limb } from "./fighter.ts";
import { Phase, Progress } from "./progress.ts";
import { Sets } from "./sets.ts";

/** What every feature stands on: the states, the shared types and the order of a step. */
export function installShared(game: GameBuilder): void {
  game.register({ Fighter, Foe, Hero, Limb, Progress, ...events })
    .addState(Phase.fighting)
    .configureSets(Schedules.fixedUpdate, [Sets.timing, Sets.deciding, Sets.moving])
    .configureSets(Schedules.postPhysics, [Sets.striking, Sets.scoring, Sets.planning])
    .world.insert(new Progress());
}
