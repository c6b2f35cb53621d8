import { every, type GameBuilder, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Build, Dig } from "../shared/commands.ts";
import { Figure } from "../shared/figure.ts";
import { Sets } from "../shared/sets.ts";
import { THINK_SECONDS } from "./data/config.ts";
import { meddle } from "./systems/meddle.ts";

/** A player that picks blocks as a person would, and acts through the same commands. */
export function installBot(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, meddle, {
    inSet: Sets.planning,
    runIf: every(THINK_SECONDS, { keepEvents: false }),
    reads: [VoxelWorld, Figure, Transform],
    writes: [Dig, Build],
  });
}
