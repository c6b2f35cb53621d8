import { type Feature, inState, Schedules } from "@basalt/core";
import { BuildTower, CommandRefused, UpgradeTower } from "./commands.ts";
import { Spot } from "./components.ts";
import * as events from "./events.ts";
import { CurrentLevel, type Level } from "./level.ts";
import { Sets } from "./sets.ts";
import { Standing, Status } from "./standing.ts";

/** What every feature stands on: the level, the states, the shared types and the order of a step. */
export function installShared(level: Level): Feature {
  return (game) => {
    game.register({ CurrentLevel, Standing, Spot })
      .register({ BuildTower, UpgradeTower, CommandRefused, ...events })
      .addState(Status.playing);
    game.world.insert(new CurrentLevel(level));

    // Commands alone outlast the game, so that a late one still gets its answer.
    game.configureSets(
      Schedules.fixedUpdate,
      [Sets.arrivals, Sets.marching, Sets.attacks, Sets.damage, Sets.scoring, Sets.planning],
      { after: Sets.commands, runIf: inState(Status.playing) },
    );
  };
}
