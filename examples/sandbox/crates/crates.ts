import { type Feature, Schedules } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { CrateRefused } from "../shared/crate_requests.ts";
import { CrateWanted, FellOut } from "../shared/events.ts";
import { Figure } from "../shared/figure.ts";
import { Sets } from "../shared/sets.ts";
import { Crate } from "./data/components.ts";
import { dropCrates } from "./systems/drop_crates.ts";
import { removeFallenCrates } from "./systems/remove_fallen_crates.ts";
import { scatterCrates } from "./systems/scatter_crates.ts";

/** Boxes that fall from the sky, and that players can drop, push, climb and undermine. */
export function installCrates(count: number): Feature {
  return (game) => {
    game
      .addSystem(Schedules.startup, (world) => scatterCrates(world, count), {
        name: "scatterCrates",
        inSet: Sets.crates,
        reads: [VoxelWorld],
        writes: [Crate, Transform],
      })
      .addSystem(Schedules.fixedUpdate, removeFallenCrates, {
        inSet: Sets.crates,
        reads: [Transform],
        writes: [Crate, FellOut],
      })
      .addSystem(Schedules.fixedUpdate, dropCrates, {
        inSet: Sets.crates,
        after: removeFallenCrates,
        reads: [CrateWanted, Physics, Figure],
        writes: [Crate, Transform, CrateRefused],
      });
  };
}
