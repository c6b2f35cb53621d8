import type { Entity, Vec3 } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { loadRapier, type Rapier } from "@basalt/physics";
import { groundHeight, ROCK_RADIUS, type RockSize } from "../../examples/rockfall/field.ts";
import { rockfall } from "../../examples/rockfall/game.ts";
import { NextPickup, pickupBundle } from "../../examples/rockfall/pickups.ts";
import { NextRock, rockBundle } from "../../examples/rockfall/rocks.ts";
import { Action, type PickupKind, Player, positionOf } from "../../examples/rockfall/shared.ts";

export const rapier: Rapier = await loadRapier();

const NEVER = 1e6;

export function boot({ bot = false, seed = 1 } = {}): TestGame {
  return TestGame.headless({ features: rockfall(rapier, { bot }), seed });
}

/** A game with the player on its feet, in which only the test brings rocks and pickups. */
export function bootQuiet(): TestGame {
  const game = boot();
  game.world.resource(NextRock).timer.reset(NEVER);
  game.world.resource(NextPickup).timer.reset(NEVER);
  game.step(5);
  return game;
}

export function playerAt({ world }: TestGame): Vec3 {
  return positionOf(world, world.single(Player));
}

export function tilt({ world }: TestGame, x: number, z: number): void {
  world.axes(Action).setValue("moveX", x);
  world.axes(Action).setValue("moveZ", z);
}

/** Rolls a rock at the player from `ahead` metres away. */
export function rollRock(game: TestGame, size: RockSize, ahead: number, speed = 8): Entity {
  const { world } = game;
  const [x, , playerZ] = playerAt(game);
  const z = playerZ - ahead;
  const position: Vec3 = [x, groundHeight(z) + 1.15 * ROCK_RADIUS[size], z];
  return world.spawn(rockBundle(world.random, size, position, [0, 0, speed]));
}

/** Has the player run to a pickup on its right, and back. */
export function fetchPickup(game: TestGame, kind: PickupKind): void {
  const [x, , z] = playerAt(game);
  game.world.spawn(pickupBundle(kind, [x + 2, 0.7, z]));
  for (const way of [1, -1]) {
    tilt(game, way, 0);
    game.step(15);
  }
  tilt(game, 0, 0);
}
