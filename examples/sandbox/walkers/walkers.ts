import { type Feature, Schedules } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { installVoxelNavigation, VoxelNavigation, VoxelsChanged, VoxelWorld } from "@basalt/voxel";
import { WalkerArrived, WalkerGaveUp, WalkerLanded, WalkerRerouted } from "../shared/events.ts";
import { Figure, FIGURE_HEIGHT, FIGURE_RADIUS } from "../shared/figure.ts";
import { Sets } from "../shared/sets.ts";
import { Walker } from "./data/components.ts";
import { climbOut } from "./systems/climb_out.ts";
import { fall } from "./systems/fall.ts";
import { followPaths } from "./systems/follow_paths.ts";
import { planPaths } from "./systems/plan_paths.ts";
import { spawnWalkers } from "./systems/spawn_walkers.ts";
import { watchPaths } from "./systems/watch_paths.ts";

/** Figures who wander from goal to goal, over the hills and through the caves. */
export function installWalkers(count: number): Feature {
  const installNavigation = installVoxelNavigation({
    height: FIGURE_HEIGHT,
    radius: FIGURE_RADIUS,
  });
  return (game) => {
    installNavigation(game);
    game.register({ Walker })
      .addSystem(Schedules.startup, (world) => spawnWalkers(world, count), {
        name: "spawnWalkers",
        inSet: Sets.walkers,
        reads: [VoxelWorld],
        writes: [Walker, Figure, Transform],
      })
      .addSystem(Schedules.fixedUpdate, watchPaths, {
        inSet: Sets.steering,
        reads: [VoxelsChanged, Transform],
        writes: [Walker, WalkerRerouted],
      })
      .addSystem(Schedules.fixedUpdate, planPaths, {
        inSet: Sets.steering,
        after: watchPaths,
        reads: [VoxelWorld, VoxelNavigation, Transform],
        writes: [Walker, WalkerGaveUp],
      })
      .addSystem(Schedules.fixedUpdate, followPaths, {
        inSet: Sets.moving,
        writes: [Walker, Transform, WalkerArrived],
      })
      .addSystem(Schedules.fixedUpdate, climbOut, {
        inSet: Sets.moving,
        after: followPaths,
        reads: [VoxelWorld],
        writes: [Walker, Transform],
      })
      .addSystem(Schedules.fixedUpdate, fall, {
        inSet: Sets.moving,
        after: climbOut,
        reads: [VoxelWorld],
        writes: [Walker, Transform, WalkerLanded],
      });
  };
}
