import { type GameBuilder, inState, Schedules } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Pickup, Rock } from "../shared/components.ts";
import { Sets } from "../shared/sets.ts";
import { Status } from "../shared/standing.ts";
import { play } from "./systems/play.ts";

/** Plays through the same input actions as a person, and writes nothing else. */
export function installBot(game: GameBuilder): void {
  game.addSystem(Schedules.postPhysics, play, {
    inSet: Sets.planning,
    runIf: inState(Status.playing),
    reads: [Physics, Transform, Rock, Pickup],
  });
}
