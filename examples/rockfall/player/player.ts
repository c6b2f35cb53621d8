import { type GameBuilder, onExit, Schedules } from "@basalt/core";
import { Sets } from "../shared/sets.ts";
import { Status } from "../shared/standing.ts";
import { spawnPlayer } from "./systems/spawn_player.ts";
import { halt, steer } from "./systems/steer.ts";
import { takeHits } from "./systems/take_hits.ts";

/** The player runs, jumps and is hit by rocks. */
export function installPlayer(game: GameBuilder): void {
  game
    .addSystem(Schedules.startup, spawnPlayer)
    .addSystem(Schedules.fixedUpdate, steer, { inSet: Sets.control })
    .addSystem(Schedules.postPhysics, takeHits, { inSet: Sets.contacts })
    .addSystem(onExit(Status.playing), halt);
}
