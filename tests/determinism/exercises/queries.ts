/** Queries whose answers become state. `presentation.ts` asks the same ones, and drops the answers. */
import type { Entity, GameRandom, World } from "@basalt/core";
import { Collider, Physics, type PhysicsHit } from "@basalt/physics";
import { VoxelGround } from "@basalt/physics/voxel";
import { VoxelNavigation } from "@basalt/voxel";
import { place, rotation, vector } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const BALL = Collider.ball(1.5);
const BOX = Collider.box(0.5, 0.5, 0.5);

export function castRay(world: World, random: GameRandom): PhysicsHit | undefined {
  const [x, , z] = vector(random, 1);
  const options = { sensors: random.chance(0.3) };
  return world.resource(Physics).raycast(place(world, random, 3), [x, -1, z], 40, options);
}

export function castBox(world: World, random: GameRandom): PhysicsHit | undefined {
  const [x, , z] = vector(random, 1);
  const options = { rotation: rotation(random) };
  return world.resource(Physics).castShape(BOX, place(world, random, 3), [x, -1, z], 10, options);
}

export function overlapBall(world: World, random: GameRandom): Entity[] {
  return world.resource(Physics).overlap(BALL, place(world, random, 1), { sensors: true });
}

export function findFloor(world: World, random: GameRandom) {
  return world.resource(VoxelNavigation).nearestPoint(place(world, random, 1), 4);
}

function push(world: World, random: GameRandom, entity: Entity): void {
  const physics = world.resource(Physics);
  if (!world.isAlive(entity) || !physics.isDynamic(entity)) return;
  count(world, "a query's answer pushes a body");
  physics.applyImpulse(entity, vector(random, physics.massOf(entity)));
}

function useHit(world: World, random: GameRandom, hit: PhysicsHit | undefined): false | void {
  if (!hit) return false;
  if (world.has(hit.entity, VoxelGround)) count(world, "a query hits the blocks");
  remember(world, hit.entity, hit.distance, ...hit.point, ...hit.normal);
  push(world, random, hit.entity);
}

export const queries: Exercise = {
  acts: {
    "cast a ray": (world, random) => useHit(world, random, castRay(world, random)),
    "cast a shape": (world, random) => useHit(world, random, castBox(world, random)),
    "find overlaps"(world, random) {
      const found = overlapBall(world, random);
      remember(world, ...found);
      for (const entity of found) push(world, random, entity);
    },
    "find the nearest floor"(world, random) {
      const point = findFloor(world, random);
      return point !== undefined && remember(world, ...point);
    },
  },
  outcomes: ["a query hits the blocks", "a query's answer pushes a body"],
};
