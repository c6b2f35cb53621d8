/** Water, and the loaders that decide where it flows. */
import { despawnAfter, type GameRandom, Schedules, type World } from "@basalt/core";
import { Character, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { ChunkLoader, InFluid, VoxelWorld } from "@basalt/voxel";
import { at, pick, place, YARD } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

/** Far from every loader, until one is sent there. */
const DISTANT_X = -1_000_000;

function loadYard(world: World): void {
  if (!world.resource(VoxelWorld).isEndless) return;
  world.spawn([at([YARD.x, 40, YARD.z]), ChunkLoader({ radius: 16 })]);
}

function watchWater(world: World): void {
  const wet = world.query(InFluid);
  remember(world, ...wet.entities());
  if (wet.having(RigidBody).count() > 0) count(world, "a body is in water");
  if (wet.having(Character).count() > 0) count(world, "a character is in water");
  if (wet.without(RigidBody, Character).count() > 0) count(world, "a point is in water");
  if (world.tick !== 90) return;
  const { variants = [], flow } = world.resource(VoxelWorld).toJson();
  if (variants.includes("1")) count(world, "water spreads all the way");
  if (variants.includes("falling")) count(world, "water falls");
  if (flow) count(world, "water waits for a loader");
}

function voxelAt(world: World, random: GameRandom, height: number) {
  const [x, y, z] = place(world, random, height).map(Math.floor);
  return [x, y, z] as const;
}

export const water: Exercise = {
  install: (game) =>
    game.addSystem(Schedules.startup, loadYard).addSystem(Schedules.postPhysics, watchWater),
  acts: {
    "pour water"(world, random) {
      world.resource(VoxelWorld).edit(...voxelAt(world, random, random.pick([0, 2])), "water");
    },
    "flood a place"(world, random) {
      world.resource(VoxelWorld).fillSphere(place(world, random, 1), 1.5, "water");
    },
    "dry a place"(world, random) {
      const [x, y, z] = voxelAt(world, random, 0);
      world.resource(VoxelWorld).fillBox([x - 2, y, z - 2], [x + 2, y + 3, z + 2], "empty");
    },
    "dig at the shore"(world, random) {
      world.resource(VoxelWorld).fillSphere([0, YARD.y - 1, random.range(-4, 4)], 2, "empty");
    },
    "pour water far away"(world, random) {
      const x = world.resource(VoxelWorld).isEndless ? DISTANT_X : 72;
      world.resource(VoxelWorld).edit(x, YARD.y + 3, random.int(0, 4), "water");
    },
    "drop a marker"(world, random) {
      world.spawn([at(place(world, random, 0.2)), despawnAfter(1)]);
    },
    "send a loader"(world, random) {
      const x = random.pick([DISTANT_X, 72, YARD.x]);
      world.spawn([
        at([x, 40, 0]),
        ChunkLoader({ radius: random.range(0, 20) }),
        despawnAfter(0.3),
      ]);
    },
    "carry a loader"(world, random) {
      const entity = pick(world, random, world.query(Transform).without(ChunkLoader));
      if (entity === undefined) return false;
      world.add(entity, ChunkLoader({ radius: random.range(0, 20) }), { removeAfter: 0.4 });
    },
  },
  outcomes: [
    "a body is in water",
    "a character is in water",
    "a point is in water",
    "water spreads all the way",
    "water falls",
    "water waits for a loader",
  ],
};
