import { every, type Feature, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Build, Dig } from "../shared/commands.ts";
import { Figure } from "../shared/figure.ts";
import { Sets } from "../shared/sets.ts";
import { THINK_SECONDS } from "./data/config.ts";
import { meddle } from "./systems/meddle.ts";
import { roam } from "./systems/roam.ts";

/** Plays a seat through its actions, and gets in everyone's way through the commands. */
export function installBot(seat: number): Feature {
  return (game) => {
    game
      .addSystem(Schedules.fixedUpdate, meddle, {
        inSet: Sets.planning,
        runIf: every(THINK_SECONDS, { keepEvents: false }),
        reads: [VoxelWorld, Figure, Transform],
        writes: [Dig, Build],
      })
      .addSystem(Schedules.fixedUpdate, (world) => roam(world, seat), {
        name: "roam",
        inSet: Sets.planning,
        after: meddle,
        runIf: every(THINK_SECONDS, { keepEvents: false }),
      });
  };
}
