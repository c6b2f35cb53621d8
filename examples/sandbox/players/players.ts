import { type Feature, Schedules } from "@basalt/core";
import { Character, Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { Build, Dig } from "../shared/commands.ts";
import { CrateWanted, FellOut } from "../shared/events.ts";
import { Figure } from "../shared/figure.ts";
import { Join, Leave } from "../shared/seats.ts";
import { Sets } from "../shared/sets.ts";
import { Gaze, Player } from "./data/components.ts";
import { rescuePlayers } from "./systems/rescue_players.ts";
import { seatPlayers, spawnPlayers } from "./systems/seat_players.ts";
import { steerPlayers } from "./systems/steer_players.ts";
import { useHands } from "./systems/use_hands.ts";

/** Characters who walk, dig and build by input actions. The first `count` seats start with one. */
export function installPlayers(count: number): Feature {
  return (game) => {
    game.register({ Gaze, Player })
      .addSystem(Schedules.startup, (world) => spawnPlayers(world, count), {
        name: "spawnPlayers",
        inSet: Sets.players,
        reads: [VoxelWorld, Physics],
        writes: [Player, Gaze, Figure, Character, Transform],
      })
      .addSystem(Schedules.fixedUpdate, seatPlayers, {
        inSet: Sets.players,
        reads: [Join, Leave, VoxelWorld, Physics],
        writes: [Player, Gaze, Figure, Character, Transform],
      })
      .addSystem(Schedules.fixedUpdate, rescuePlayers, {
        inSet: Sets.players,
        after: seatPlayers,
        reads: [Player, VoxelWorld, Physics],
        writes: [Character, Transform, FellOut],
      })
      .addSystem(Schedules.fixedUpdate, steerPlayers, {
        inSet: Sets.players,
        after: rescuePlayers,
        writes: [Player, Gaze, Character, Transform],
      })
      .addSystem(Schedules.fixedUpdate, useHands, {
        inSet: Sets.players,
        after: steerPlayers,
        reads: [VoxelWorld, Gaze, Transform],
        writes: [Player, Dig, Build, CrateWanted],
      });
  };
}
