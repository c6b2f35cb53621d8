import type { Entity, Vec3 } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { loadRapier, type Rapier } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import * as deterministic from "@dimforge/rapier3d-deterministic-compat";
import { rockfall } from "../../examples/rockfall/game.ts";
import { rockBundle } from "../../examples/rockfall/rocks/data/bundles.ts";
import { Quarry } from "../../examples/rockfall/rocks/data/quarry.ts";
import type { RockSize } from "../../examples/rockfall/shared/components.ts";

/** The build whose figures are the same on every platform. */
export const rapier: Rapier = await loadRapier(deterministic);

export function boot(seed = 1, bot = false): TestGame {
  return TestGame.headless({ features: rockfall({ rapier, bot }), seed, onConflict: "throw" });
}

/** No rock comes but those that a test adds. The player stands at x = 0, z = 2. */
export function bootCalm(): TestGame {
  const game = boot();
  game.world.resource(Quarry).due = -1000;
  game.step(2);
  return game;
}

export function addRock(
  game: TestGame,
  size: RockSize,
  at: Vec3,
  velocity: Vec3 = [0, 0, 0],
): Entity {
  return game.world.spawn(rockBundle(game.world.random, size, at, velocity));
}

export function placeOf(game: TestGame, entity: Entity): Vec3 {
  const { x, y, z } = game.world.get(entity, Transform);
  return [x, y, z];
}
