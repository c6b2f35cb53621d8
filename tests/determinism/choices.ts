/**
 * The random choices that exercises share. Most places lie in the **yard**, around the
 * point where eight chunks meet, so that things keep running into each other and across borders.
 *
 * @module
 */
import type { Entity, GameRandom, Query, Vec3, World } from "@basalt/core";
import type { Quat } from "@basalt/physics";
import { Transform, worldPoseOf } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";

export const YARD = { x: 16, y: 16, z: 16 };

/** Beyond this, nothing keeps the chunks in Rapier for long. */
export const FAR_X = 56;

/** A tight pile shows the order in which bodies are solved, and a loose one which of them sleep together. */
export class Spread {
  constructor(readonly radius: number) {}
}

/** The host's queries see transient entities, and a system's see those that it has just despawned. */
export function living(world: World, query: Query): Entity[] {
  return query.simulated().entities().filter((entity) => world.isAlive(entity));
}

export function pick(world: World, random: GameRandom, query: Query): Entity | undefined {
  const entities = living(world, query);
  return entities.length === 0 ? undefined : random.pick(entities);
}

export function vector(random: GameRandom, size: number): Vec3 {
  return [random.range(-size, size), random.range(-size, size), random.range(-size, size)];
}

export function rotation(random: GameRandom): Quat {
  const [x, y, z] = vector(random, 1);
  const length = Math.sqrt(x * x + y * y + z * z + 1);
  return [x / length, y / length, z / length, 1 / length];
}

/** A place above the ground: in the yard, or now and then in a chunk that may have nothing near it. */
export function place(world: World, random: GameRandom, height: number): Vec3 {
  const blocks = world.resource(VoxelWorld);
  const { radius } = world.resource(Spread);
  const isFar = random.chance(0.08);
  const least = blocks.isEndless ? -15 : 1;
  const x = isFar ? random.range(least, 79) : YARD.x + random.range(-1, 1) * radius;
  const z = isFar ? random.range(least, 31) : YARD.z + random.range(-1, 1) * radius;
  return [x, blocks.heightAt(Math.floor(x), Math.floor(z)) + height, z];
}

export function at([x, y, z]: Vec3) {
  return Transform({ x, y, z });
}

export function positionOf(world: World, entity: Entity): Vec3 {
  const { x, y, z } = worldPoseOf(world, entity);
  return [x, y, z];
}

/** Whether making `parent` the parent of `child` would make a cycle. */
export function wouldCycle(world: World, child: Entity, parent: Entity | undefined): boolean {
  while (parent !== undefined && parent !== child) parent = world.parentOf(parent);
  return parent === child;
}
