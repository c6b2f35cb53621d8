import { type GameBuilder, inState, Schedules } from "@basalt/core";
import { Phase } from "../shared/progress.ts";
import { Sets } from "../shared/sets.ts";
import { Waves } from "./data/plan.ts";
import { countFallen } from "./systems/count_fallen.ts";
import { runWaves } from "./systems/run_waves.ts";

/** The waves, the breaks between them, and who has won. */
export function installWaves(game: GameBuilder): void {
  game.register({ Waves }).world.insert(new Waves());
  game.addSystem(Schedules.postPhysics, runWaves, {
    inSet: Sets.scoring,
    runIf: inState(Phase.fighting, Phase.shopping),
  })
    .addSystem(Schedules.postPhysics, countFallen, { inSet: Sets.scoring, after: runWaves });
}
