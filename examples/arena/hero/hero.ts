import { type GameBuilder, inState, not, Schedules } from "@basalt/core";
import { Phase } from "../shared/progress.ts";
import { Sets } from "../shared/sets.ts";
import { lockOn } from "./systems/lock_on.ts";
import { obeyInput } from "./systems/obey_input.ts";
import { spawnHero } from "./systems/spawn_hero.ts";

/** The fighter whom the input drives. List it after the level, whose start it needs. */
export function installHero(game: GameBuilder): void {
  const options = { inSet: Sets.deciding, runIf: not(inState(Phase.lost)) };
  game.addSystem(Schedules.startup, spawnHero)
    .addSystem(Schedules.fixedUpdate, lockOn, options)
    .addSystem(Schedules.fixedUpdate, obeyInput, { ...options, after: lockOn });
}
