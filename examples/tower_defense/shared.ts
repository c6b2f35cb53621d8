import {
  columns,
  type Entity,
  type Feature,
  inState,
  Schedules,
  type States,
  states,
  systemSet,
  type World,
} from "@basalt/core";
import * as events from "./events.ts";
import { CurrentLevel, type Level } from "./level.ts";

/** All that a player can do. A host passes these to `game.send`, and the bot emits them. */
export type Command = BuildTower | UpgradeTower;

export class BuildTower {
  constructor(readonly spot: number, readonly tower: string) {}
}

export class UpgradeTower {
  constructor(readonly spot: number) {}
}

export type Refusal =
  | "game over"
  | "no such spot"
  | "no such tower"
  | "spot taken"
  | "spot empty"
  | "fully upgraded"
  | "not enough gold";

/** The answer to a command that changed nothing. */
export class CommandRefused {
  constructor(readonly command: Command, readonly reason: Refusal) {}
}

/** A creep as towers see it: something on the path, `travelled` metres from its start. */
export const Target = columns("Target", { travelled: "f64" });

/** A build spot, and what has been bought for it. Only the rules write it. */
export class Spot {
  /** The name of a tower kind, or undefined while the spot is empty. */
  tower: string | undefined = undefined;
  tier = 0;

  constructor(readonly index: number) {}
}

export function spotAt(world: World, index: number | undefined): Entity | undefined {
  return world.query(Spot).eachUntil((_entity, spot) => spot.index === index);
}

export const Status: States<"playing" | "won" | "lost"> = states("Status", [
  "playing",
  "won",
  "lost",
]);

/** The player's gold, lives and progress. Only the rules write it. */
export class Standing {
  wave = 0;
  kills = 0;
  /** The tick on which the game was decided. The clock runs on after it. */
  finalTick = 0;

  constructor(public gold: number, public lives: number) {}
}

/** The stages of a fixed step, in order. Features join these sets instead of naming each other's systems. */
export const Sets = {
  commands: systemSet("Commands"),
  arrivals: systemSet("Arrivals"),
  marching: systemSet("Marching"),
  attacks: systemSet("Attacks"),
  damage: systemSet("Damage"),
  scoring: systemSet("Scoring"),
  planning: systemSet("Planning"),
} as const;

/** What every feature needs: the level, the states, the shared types and the order of a step. */
export function installShared(level: Level): Feature {
  return (game) => {
    game.register({ CurrentLevel, Standing, Spot })
      .register({ BuildTower, UpgradeTower, CommandRefused, ...events })
      .addState(Status.playing);
    game.world.insert(new CurrentLevel(level));

    // Only commands run after the game ends, so that a late one still gets its answer.
    game.configureSets(
      Schedules.fixedUpdate,
      [Sets.arrivals, Sets.marching, Sets.attacks, Sets.damage, Sets.scoring, Sets.planning],
      { after: Sets.commands, runIf: inState(Status.playing) },
    );
  };
}
