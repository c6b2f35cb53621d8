/** Edits to the blocks that everything stands on. */
import { Schedules, type Vec3, type World } from "@basalt/core";
import { RigidBody } from "@basalt/physics";
import { raycast, VoxelsChanged, VoxelWorld } from "@basalt/voxel";
import { pick, place, positionOf } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";
import { makeBlocks } from "../terraces.ts";

/** Fills the blocks that lie within `reach` blocks of a position. */
export function fillAround(world: World, position: Vec3, reach: number): void {
  const corner = (offset: number) => position.map((value) => Math.floor(value) + offset) as Vec3;
  world.resource(VoxelWorld).fillBox(corner(-reach), corner(reach + 1), "stone");
}

function readChanges(world: World): void {
  for (const { chunks, edits } of world.events(VoxelsChanged)) {
    if (chunks.length > 1) count(world, "several chunks change in a step");
    remember(world, ...edits.flatMap(({ min, max }) => [...min, ...max]));
  }
}

export const voxels: Exercise = {
  install: (game) => game.addSystem(Schedules.postPhysics, readChanges),
  acts: {
    "dig a block"(world, random) {
      const blocks = world.resource(VoxelWorld);
      const hit = raycast(blocks, place(world, random, 2), [random.range(-1, 1), -2, 0], 9);
      if (!hit) return false;
      blocks.edit(...hit.voxel, "empty");
    },
    "place a block"(world, random) {
      const [x, y, z] = place(world, random, random.pick([0, 0, 2])).map(Math.floor);
      world.resource(VoxelWorld).edit(x, y, z, random.pick(["sand", "dirt"]));
    },
    "place a shaped block"(world, random) {
      const [x, y, z] = place(world, random, 0).map(Math.floor);
      const facing = random.pick(["north", "east", "south", "west"] as const);
      const material = random.pick(["stairs", "stairs", "slab", "torch"]);
      world.resource(VoxelWorld).edit(x, y, z, material, { facing });
    },
    "read the light"(world, random) {
      const [x, y, z] = place(world, random, 0).map(Math.floor);
      const { sky, block } = world.resource(VoxelWorld).lightAt(x, y, z);
      remember(world, sky, block);
    },
    "blast a crater"(world, random) {
      world.resource(VoxelWorld).fillSphere(place(world, random, 0.5), random.range(1, 2), "empty");
    },
    "replace the world"(world, random) {
      world.insert(makeBlocks(world, random));
    },
    "bury a body"(world, random) {
      const body = pick(world, random, world.query(RigidBody));
      return body !== undefined && fillAround(world, positionOf(world, body), 0);
    },
  },
  outcomes: ["several chunks change in a step"],
};
