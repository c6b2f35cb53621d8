import { type GameBuilder, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Target } from "../shared/components.ts";
import {
  CreepChilled,
  CreepEscaped,
  CreepHit,
  CreepKilled,
  WavesEnded,
  WaveStarted,
} from "../shared/events.ts";
import { CurrentLevel, levelOf } from "../shared/level.ts";
import { Sets } from "../shared/sets.ts";
import { Breed, Creep, Health, Slowed, Walker } from "./data/components.ts";
import { planWaves, Waves } from "./data/waves.ts";
import { march } from "./systems/march.ts";
import { sendWaves } from "./systems/send_waves.ts";
import { takeChills } from "./systems/take_chills.ts";
import { takeHits } from "./systems/take_hits.ts";

/** Creeps come in waves, walk the path, and die or escape. */
export function installCreeps(game: GameBuilder): void {
  game.register({ Breed, Waves });
  game.world.insert(new Waves(planWaves(levelOf(game.world))));

  game
    .addSystem(Schedules.fixedUpdate, sendWaves, {
      inSet: Sets.arrivals,
      reads: [CurrentLevel],
      writes: [Waves, Creep, Breed, WaveStarted, WavesEnded],
    })
    .addSystem(Schedules.fixedUpdate, march, {
      inSet: Sets.marching,
      reads: [CurrentLevel, Breed, Slowed],
      writes: [Transform, Target, Walker, CreepEscaped],
    })
    .addSystem(Schedules.fixedUpdate, takeHits, {
      inSet: Sets.damage,
      reads: [CreepHit, Breed],
      writes: [Health, CreepKilled],
    })
    .addSystem(Schedules.fixedUpdate, takeChills, {
      inSet: Sets.damage,
      reads: [CreepChilled],
      writes: [Slowed],
    });
}
