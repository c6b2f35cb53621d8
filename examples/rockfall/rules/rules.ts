import { type GameBuilder, inState, Schedules } from "@basalt/core";
import { PickupCollected, PlayerStruck, RockBroken, WaveStarted } from "../shared/events.ts";
import { Sets } from "../shared/sets.ts";
import { Standing, Status } from "../shared/standing.ts";
import { judge } from "./systems/judge.ts";
import { keepHealth } from "./systems/keep_health.ts";
import { keepScore } from "./systems/keep_score.ts";

/** Score, health, waves, winning and losing. */
export function installRules(game: GameBuilder): void {
  const judging = { inSet: Sets.judging, runIf: inState(Status.playing) };
  game
    .addSystem(Schedules.postPhysics, keepScore, {
      ...judging,
      reads: [RockBroken, PickupCollected],
      writes: [Standing],
    })
    .addSystem(Schedules.postPhysics, keepHealth, {
      ...judging,
      after: keepScore,
      reads: [PlayerStruck, PickupCollected],
      writes: [Standing],
    })
    .addSystem(Schedules.postPhysics, judge, {
      ...judging,
      after: keepHealth,
      writes: [Standing, WaveStarted],
    });
}
