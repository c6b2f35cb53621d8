import type { Entity, Vec3 } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert } from "@std/assert";
import { sandbox } from "../../examples/sandbox/game.ts";
import { walkerBundle } from "../../examples/sandbox/walkers/data/components.ts";

/** The height of the lawn's grass. */
export const LAWN = 8;

/** The sandbox on level ground, with nobody in it. */
export function bootLawn(): TestGame {
  const terrain = { groundHeight: LAWN, amplitude: 0, caves: 0, trees: 0 };
  return TestGame.headless({ features: sandbox({ walkers: 0, terrain }), onConflict: "throw" });
}

export function addWalker(game: TestGame, [x, y, z]: Vec3, goal?: Vec3): Entity {
  return game.world.spawn(walkerBundle({ x, y, z }, goal));
}

export function placeOf(game: TestGame, walker: Entity): Vec3 {
  const { x, y, z } = game.world.get(walker, Transform);
  return [x, y, z];
}

/** Probes the corners and the waist of a walker's box, without the game's own overlap test. */
export function assertClear(game: TestGame, walker: Entity): void {
  const blocks = game.world.resource(VoxelWorld), [x, y, z] = placeOf(game, walker);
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
