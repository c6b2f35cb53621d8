import { type GameBuilder, inState, Schedules } from "@basalt/core";
import { Gun, Invulnerability, Pickup, Rock, Scenery } from "./components.ts";
import * as events from "./events.ts";
import { Sets } from "./sets.ts";
import { Standing, Status } from "./standing.ts";

/** What every feature stands on: the states, the shared types and the order of a step. */
export function installShared(game: GameBuilder): void {
  game.register({ Gun, Invulnerability, Pickup, Rock, Scenery, Standing, ...events })
    .addState(Status.playing);
  game.world.insert(new Standing());

  // Cleanup alone outlasts the game, since the last rocks roll on.
  const runIf = inState(Status.playing);
  game
    .configureSets(Schedules.fixedUpdate, [Sets.control, Sets.arrivals], { runIf })
    .configureSets(
      Schedules.postPhysics,
      [Sets.contacts, Sets.effects, Sets.scoring, Sets.planning],
      { before: Sets.cleanup, runIf },
    );
}
