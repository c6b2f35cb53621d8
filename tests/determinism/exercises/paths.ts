/** Paths with costs and limits, and characters that meet on their paths and give way. */
import { despawnAfter, Schedules, type Vec3, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { followPath } from "@basalt/physics/voxel";
import { type PathPoint, VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import { at, place, YARD } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

class Errand {
  constructor(readonly path: PathPoint[]) {}
}

function runErrands(world: World): void {
  world.query(Errand, Character).each((entity, { path }, character) => {
    if (followPath(world, entity, path, 6)) return;
    // Its path is along x, so only giving way turns it.
    if (Math.abs(character.walkZ) > 3) count(world, "a character gives way");
    remember(world, path.length);
  });
}

function rememberPath(world: World, path: readonly PathPoint[] = []): void {
  remember(world, ...path.flatMap(({ x, y, z }) => [x, y, z]));
}

export const paths: Exercise = {
  install(game) {
    game.register({ Errand }).addSystem(Schedules.fixedUpdate, runErrands);
  },
  acts: {
    // Away from the pile and the steps.
    "send two characters at each other"(world, random) {
      const [x, z] = [YARD.x + random.range(-6, 4), YARD.z - 9.5];
      const ends: Vec3[] = [[x, YARD.y, z], [x + 1.5, YARD.y, z]];
      for (const [from, to] of [ends, ends.toReversed()]) {
        const path = world.resource(VoxelNavigation).findPath(from, to);
        if (!path) return false;
        world.spawn([at(from), new Character(), new Errand(path), despawnAfter(0.7)]);
      }
    },
    "find a path with costs"(world, random) {
      const navigation = world.resource(VoxelNavigation);
      const from: Vec3 = [YARD.x - 8, YARD.y, YARD.z + random.range(-6, 6)];
      const to: Vec3 = [YARD.x + 8, YARD.y, YARD.z + random.range(-6, 6)];
      const costs = { stone: random.pick([1, 4]), grass: random.pick([0.5, Infinity]), water: 5 };
      const path = navigation.findPath(from, to, { costs });
      const start = navigation.findPath(from, to, { costs, maxCost: 6, partial: true });
      rememberPath(world, path);
      rememberPath(world, start);
      if (!path || !start) return false;
      if (JSON.stringify(path) !== JSON.stringify(navigation.findPath(from, to))) {
        count(world, "costs change a path");
      }
      if (start.at(-1)!.x < path.at(-1)!.x) count(world, "maxCost cuts a path short");
    },
    "find a path to a pillar"(world, random) {
      const [x, z] = [YARD.x + random.int(-4, 4), YARD.z + 10];
      world.resource(VoxelWorld).fillBox([x, YARD.y, z], [x + 1, YARD.y + 3, z + 1], "stone");
      const top: Vec3 = [x + 0.5, YARD.y + 3, z + 0.5];
      const navigation = world.resource(VoxelNavigation);
      const path = navigation.findPath(place(world, random, 0), top, { partial: true });
      rememberPath(world, path);
      if (path && path.at(-1)!.y < top[1]) count(world, "a goal is cut off");
    },
  },
  outcomes: [
    "a character gives way",
    "costs change a path",
    "maxCost cuts a path short",
    "a goal is cut off",
  ],
};
