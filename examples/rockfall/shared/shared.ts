import { type GameBuilder, Schedules } from "@basalt/core";
import { Gun, Pickup, Rock } from "./components.ts";
import * as events from "./events.ts";
import { Sets } from "./sets.ts";
import { Standing, Status } from "./standing.ts";

/** What every feature stands on: the shared types and the order of a step. */
export function installShared(game: GameBuilder): void {
  game.register({ Gun, Pickup, Rock, Standing, ...events }).addState(Status.playing);
  game.world.insert(new Standing());
  game
    .configureSets(Schedules.fixedUpdate, [Sets.steering, Sets.shooting, Sets.rocks, Sets.supplies])
    .configureSets(Schedules.postPhysics, [Sets.contacts, Sets.judging, Sets.planning]);
}
