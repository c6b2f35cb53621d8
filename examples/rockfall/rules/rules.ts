import { type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { countLives } from "./systems/count_lives.ts";
import { judge } from "./systems/judge.ts";
import { keepScore } from "./systems/keep_score.ts";

/** Lives, the score, and who has won. */
export function installRules(game: GameBuilder): void {
  game
    .addSystem(Schedules.postPhysics, countLives, { inSet: Sets.scoring })
    .addSystem(Schedules.postPhysics, keepScore, { inSet: Sets.scoring, after: countLives })
    .addSystem(Schedules.postPhysics, judge, { inSet: Sets.scoring, after: keepScore });
}
