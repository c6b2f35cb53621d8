import { type GameBuilder, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { BuildTower, CommandRefused, UpgradeTower } from "../shared/commands.ts";
import { Spot } from "../shared/components.ts";
import {
  CreepEscaped,
  CreepKilled,
  TowerBought,
  WavesEnded,
  WaveStarted,
} from "../shared/events.ts";
import { CurrentLevel, levelOf } from "../shared/level.ts";
import { Sets } from "../shared/sets.ts";
import { Standing } from "../shared/standing.ts";
import { judge } from "./systems/judge.ts";
import { keepScore } from "./systems/keep_score.ts";
import { layOutSpots } from "./systems/lay_out_spots.ts";
import { obeyCommands } from "./systems/obey_commands.ts";

/** Gold, lives, what the player may buy, and who has won. */
export function installRules(game: GameBuilder): void {
  const { gold, lives } = levelOf(game.world);
  game.world.insert(new Standing(gold, lives));

  game
    .addSystem(Schedules.startup, layOutSpots, {
      reads: [CurrentLevel],
      writes: [Spot, Transform],
    })
    .addSystem(Schedules.fixedUpdate, obeyCommands, {
      inSet: Sets.commands,
      reads: [CurrentLevel, BuildTower, UpgradeTower],
      writes: [Standing, Spot, TowerBought, CommandRefused],
    })
    .addSystem(Schedules.fixedUpdate, keepScore, {
      inSet: Sets.scoring,
      reads: [WaveStarted, CreepKilled, CreepEscaped],
      writes: [Standing],
    })
    .addSystem(Schedules.fixedUpdate, judge, {
      inSet: Sets.scoring,
      after: keepScore,
      reads: [WavesEnded],
      writes: [Standing],
    });
}
