import type { Entity, Vec3 } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { loadRapier, type Rapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert } from "@std/assert";
import { sandbox, type SandboxOptions } from "../../examples/sandbox/game.ts";
import { walkerBundle } from "../../examples/sandbox/walkers.ts";
import * as deterministic from "@dimforge/rapier3d-deterministic-compat";

/** The build whose figures are the same on every platform. */
export const rapier: Rapier = await loadRapier(deterministic);

/** The height of the lawn's grass. */
export const LAWN = 8;

/** The sandbox on level ground, by default with nobody in it. */
export function bootLawn(options: Partial<SandboxOptions> = {}): TestGame {
  const terrain = { groundHeight: LAWN, amplitude: 0, caves: 0, trees: 0 };
  return TestGame.headless({
    features: sandbox({ rapier, players: 0, crates: 0, walkers: 0, terrain, ...options }),
    onConflict: "throw",
  });
}

export function addWalker(game: TestGame, [x, y, z]: Vec3, goal?: Vec3): Entity {
  return game.world.spawn(walkerBundle({ x, y, z }, goal));
}

export function placeOf(game: TestGame, entity: Entity): Vec3 {
  const { x, y, z } = game.world.get(entity, Transform);
  return [x, y, z];
}

/** Probes the corners and the waist of a walker's box, without the game's own overlap test. */
export function assertClear(game: TestGame, walker: Entity): void {
  const blocks = game.world.resource(VoxelWorld);
  const [x, y, z] = placeOf(game, walker);
  for (const dx of [-0.299, 0.299]) {
    for (const dz of [-0.299, 0.299]) {
      for (const dy of [0.001, 0.9, 1.799]) {
        if (!blocks.isSolid(Math.floor(x + dx), Math.floor(y + dy), Math.floor(z + dz))) continue;
        assert(false, `a walker at ${[x, y, z]} is in a block at tick ${game.world.tick}`);
      }
    }
  }
}

/** Steps until a log has an event, and gives each place that a walker was at, all clear of blocks. */
export function trailUntil(game: TestGame, walker: Entity, log: readonly object[]): Vec3[] {
  const trail: Vec3[] = [];
  game.pumpUntil(() => {
    assertClear(game, walker);
    trail.push(placeOf(game, walker));
    return log.length > 0;
  }, { maxFrames: 1500 });
  return trail;
}

/** Within 5 cm on each axis, which allows for the gap that a character keeps. */
export function assertNear(game: TestGame, entity: Entity, expected: Vec3): void {
  const place = placeOf(game, entity);
  assert(
    place.every((at, axis) => Math.abs(at - expected[axis]) < 0.05),
    `it is at ${place}, not ${expected}`,
  );
}
