import { type GameBuilder, Schedules } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Build, CommandObeyed, CommandRefused, Dig } from "../shared/commands.ts";
import { Figure } from "../shared/figure.ts";
import { Sets } from "../shared/sets.ts";
import { obeyCommands } from "./systems/obey_commands.ts";

/** What may be dug and built. No other feature changes a block. */
export function installEditing(game: GameBuilder): void {
  game.addSystem(Schedules.fixedUpdate, obeyCommands, {
    inSet: Sets.commands,
    reads: [Dig, Build, Figure, Transform, Physics],
    writes: [VoxelWorld, CommandObeyed, CommandRefused],
  });
}
