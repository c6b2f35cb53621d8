import { type Feature, Schedules } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { FellOut } from "../shared/events.ts";
import { Sets } from "../shared/sets.ts";
import { Crate } from "./data/components.ts";
import { dropCrates, returnCrates } from "./systems/drop_crates.ts";

/** Boxes that fall from the sky, and that players can push, climb and undermine. */
export function installCrates(count: number): Feature {
  return (game) => {
    game
      .addSystem(Schedules.startup, (world) => dropCrates(world, count), {
        name: "dropCrates",
        inSet: Sets.crates,
        reads: [VoxelWorld],
        writes: [Crate, Transform],
      })
      .addSystem(Schedules.fixedUpdate, returnCrates, {
        inSet: Sets.crates,
        reads: [Crate, VoxelWorld],
        writes: [Physics, Transform, FellOut],
      });
  };
}
