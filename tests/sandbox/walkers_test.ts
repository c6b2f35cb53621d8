import type { Vec3 } from "@basalt/core";
import type { TestGame } from "@basalt/core/testing";
import { Voxels, VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import {
  Build,
  Dig,
  WalkerArrived,
  WalkerGaveUp,
  WalkerLanded,
  WalkerRerouted,
} from "../../examples/sandbox/events.ts";
import { Walker } from "../../examples/sandbox/walkers.ts";
import { addWalker, assertClear, bootLawn, LAWN, placeOf, trailUntil } from "./fixtures.ts";

const START: Vec3 = [10.5, LAWN, 30.5];
const GOAL: Vec3 = [22.5, LAWN, 30.5];

/** Builds across the way from `START` to `GOAL`. */
function buildWall(game: TestGame, fromZ: number, toZ: number, height: number): void {
  for (let z = fromZ; z < toZ; z++) {
    for (let y = LAWN; y < LAWN + height; y++) game.send(new Build([16, y, z], "stone"));
  }
}

Deno.test("a walker goes straight to its goal, at 3 m/s", () => {
  using game = bootLawn();
  const walker = addWalker(game, START, GOAL);
  assertEquals(trailUntil(game, walker, game.collect(WalkerArrived)).at(-1), GOAL);
  assertAlmostEquals(game.world.tick, 240, 1);
});

Deno.test("a walker goes round a wall built across its way", () => {
  using game = bootLawn();
  const walker = addWalker(game, START, GOAL);
  const rerouted = game.collect(WalkerRerouted);
  game.step(30);
  buildWall(game, 20, 35, 2);
  const trail = trailUntil(game, walker, game.collect(WalkerArrived));
  assertEquals([trail.at(-1), rerouted.length], [GOAL, 1]);
  assert(trail.every(([, y]) => y === LAWN));
  assertAlmostEquals(Math.max(...trail.map(([, , z]) => z)), 35.3, 0.01);
});

Deno.test("a walker climbs a low wall, and drops behind it", () => {
  using game = bootLawn();
  const walker = addWalker(game, START, GOAL);
  const landed = game.collect(WalkerLanded);
  game.step(30);
  buildWall(game, 0, 64, 1);
  const trail = trailUntil(game, walker, game.collect(WalkerArrived));
  assertEquals([trail.at(-1), landed.length], [GOAL, 0]);
  assertEquals(Math.max(...trail.map(([, y]) => y)), LAWN + 1);
});

Deno.test("a walker that is walled off gives up, and picks another goal", () => {
  using game = bootLawn();
  const walker = addWalker(game, START, GOAL);
  const gaveUp = game.collect(WalkerGaveUp);
  game.step(30);
  buildWall(game, 0, 64, 2);
  const trail = trailUntil(game, walker, game.collect(WalkerArrived));
  assertEquals(gaveUp.length, 1);
  assert(trail.every(([x]) => x < 16));
});

Deno.test("edits beside and behind a walker leave its path alone", () => {
  using game = bootLawn();
  const walker = addWalker(game, START, GOAL);
  const rerouted = game.collect(WalkerRerouted);
  game.step(60);
  game.send(new Build([16, LAWN, 31], "stone"));
  game.send(new Dig([10, LAWN - 1, 30]));
  assertEquals(trailUntil(game, walker, game.collect(WalkerArrived)).at(-1), GOAL);
  assertEquals(rerouted.length, 0);
});

Deno.test("a walker whose floor is dug slips off the rim, and falls to the bottom", () => {
  using game = bootLawn();
  const walker = addWalker(game, [10.1, LAWN, 30.5], GOAL);
  game.step();
  for (let y = LAWN - 4; y < LAWN; y++) game.send(new Dig([10, y, 30]));
  const trail = trailUntil(game, walker, game.collect(WalkerLanded));
  assertEquals(trail.at(-1), [10.3, LAWN - 4, 30.5]);
  // Four metres take 0.63 s.
  assertAlmostEquals(trail.filter(([, y]) => y < LAWN).length, 38, 1);
});

Deno.test("a walker that the host buries comes out on top", () => {
  using game = bootLawn();
  const walker = addWalker(game, START);
  game.world.get(walker, Walker).restSeconds = 60;
  game.world.resource(VoxelWorld).fillBox([8, LAWN, 28], [13, LAWN + 5, 33], Voxels.sand);
  game.step();
  assertClear(game, walker);
  assertEquals(placeOf(game, walker), [10.5, LAWN + 5, 30.5]);
});
