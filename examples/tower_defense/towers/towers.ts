import { type GameBuilder, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { Target } from "../shared/components.ts";
import { CreepChilled, CreepHit, TowerBought } from "../shared/events.ts";
import { CurrentLevel } from "../shared/level.ts";
import { Sets } from "../shared/sets.ts";
import { Bolt, Burst, Shell, Tower } from "./data/components.ts";
import { dropShells } from "./systems/drop_shells.ts";
import { fireTowers } from "./systems/fire_towers.ts";
import { flyBolts } from "./systems/fly_bolts.ts";
import { raiseTowers } from "./systems/raise_towers.ts";

/** Towers rise where they were bought, and attack any `Target`. Shells need `installMovement`. */
export function installTowers(game: GameBuilder): void {
  game.register({ Tower })
    .addSystem(Schedules.fixedUpdate, raiseTowers, {
      inSet: Sets.arrivals,
      reads: [CurrentLevel, TowerBought],
      writes: [Tower],
    })
    .addSystem(Schedules.fixedUpdate, fireTowers, {
      inSet: Sets.attacks,
      reads: [Target],
      writes: [Tower, Transform, Bolt, Shell, Burst, CreepChilled],
    })
    .addSystem(Schedules.fixedUpdate, flyBolts, {
      inSet: Sets.attacks,
      after: fireTowers,
      reads: [Transform],
      writes: [Bolt, CreepHit],
    })
    .addSystem(Schedules.fixedUpdate, dropShells, {
      inSet: Sets.attacks,
      after: flyBolts,
      reads: [Target, Transform],
      writes: [Shell, Burst, CreepHit],
    });
}
