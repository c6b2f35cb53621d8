import { type GameBuilder, inState, onExit, Schedules } from "@basalt/core";
import { Character } from "@basalt/physics";
import { Sets } from "../shared/sets.ts";
import { Status } from "../shared/standing.ts";
import { spawnPlayer } from "./systems/spawn_player.ts";
import { halt, steer } from "./systems/steer.ts";

/** The one who runs and jumps, by input actions alone. */
export function installPlayer(game: GameBuilder): void {
  game.addSystem(Schedules.startup, spawnPlayer)
    .addSystem(Schedules.fixedUpdate, steer, {
      inSet: Sets.steering,
      runIf: inState(Status.playing),
      writes: [Character],
    })
    .addSystem(onExit(Status.playing), halt);
}
