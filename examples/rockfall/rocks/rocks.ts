import { type GameBuilder, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { NextRock } from "./data/components.ts";
import { breakRocks } from "./systems/break_rocks.ts";
import { clearRocks } from "./systems/clear_rocks.ts";
import { releaseRocks } from "./systems/release_rocks.ts";

/** Rocks are let go at the top, and tumble until they break or fall off the edge. */
export function installRocks(game: GameBuilder): void {
  game.register({ NextRock });
  game.world.insert(new NextRock());

  game
    .addSystem(Schedules.fixedUpdate, releaseRocks, { inSet: Sets.arrivals })
    .addSystem(Schedules.postPhysics, breakRocks, { inSet: Sets.effects })
    .addSystem(Schedules.postPhysics, clearRocks, { inSet: Sets.cleanup });
}
