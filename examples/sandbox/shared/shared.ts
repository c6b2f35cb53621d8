import { type GameBuilder, Schedules } from "@basalt/core";
import { Build, CommandObeyed, CommandRefused, Dig } from "./commands.ts";
import * as events from "./events.ts";
import { Join, Leave } from "./seats.ts";
import { Sets } from "./sets.ts";

/** What every feature stands on: the shared types and the order of a step. */
export function installShared(game: GameBuilder): void {
  game.register({ Dig, Build, CommandObeyed, CommandRefused, Join, Leave, ...events });
  game.configureSets(Schedules.startup, [Sets.walkers, Sets.players, Sets.crates]);

  // `VoxelsChanged` comes after `fixedUpdate`. With commands last, nobody moves between an edit and
  // the news of it.
  game.configureSets(Schedules.fixedUpdate, [
    Sets.steering,
    Sets.moving,
    Sets.players,
    Sets.crates,
    Sets.planning,
    Sets.commands,
  ]);
}
