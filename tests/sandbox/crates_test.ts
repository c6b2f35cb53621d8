import type { Entity, Vec3 } from "@basalt/core";
import type { TestGame } from "@basalt/core/testing";
import { Physics } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Crate, crateBundle, MAX_CRATES } from "../../examples/sandbox/crates.ts";
import {
  Build,
  CommandObeyed,
  CommandRefused,
  CrateRefused,
  Dig,
  FellOut,
  Join,
} from "../../examples/sandbox/events.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { Walker } from "../../examples/sandbox/walkers.ts";
import { addWalker, assertNear, bootLawn, LAWN, placeOf } from "./fixtures.ts";

function dropAndSettle(game: TestGame, from: Vec3): Entity {
  const crate = game.world.spawn(crateBundle(from));
  game.pumpUntil((world) => world.resource(Physics).isSleeping(crate), { maxFrames: 600 });
  return crate;
}

Deno.test("a sleeping crate falls when its block is dug", () => {
  using game = bootLawn();
  const crate = dropAndSettle(game, [10.5, LAWN + 1, 10.5]);
  assertNear(game, crate, [10.5, LAWN + 0.4, 10.5]);
  game.send(new Dig([10, LAWN - 1, 10]));
  game.step(60);
  assertNear(game, crate, [10.5, LAWN - 0.6, 10.5]);
});

Deno.test("a block can go beside or over a crate, but not into it", () => {
  using game = bootLawn();
  dropAndSettle(game, [11, LAWN + 0.5, 10.5]);
  const obeyed = game.collect(CommandObeyed);
  const refused = game.collect(CommandRefused);
  for (const x of [9, 10, 11, 12]) game.send(new Build([x, LAWN, 10], "stone"));
  game.send(new Build([10, LAWN + 1, 10], "stone"));
  game.step();
  assertEquals(obeyed.length, 3);
  assertEquals(refused.map(({ command, reason }) => [command.voxel[0], reason]), [
    [10, "a crate is there"],
    [11, "a crate is there"],
  ]);
});

Deno.test("a crate that falls off the edge is removed", () => {
  using game = bootLawn();
  const fell = game.collect(FellOut);
  const crate = game.world.spawn(crateBundle([-2, 0, 10]));
  game.pumpUntil((world) => !world.isAlive(crate), { maxFrames: 200 });
  assertEquals(fell.map(({ entity }) => entity), [crate]);
});

Deno.test("crates fall at startup, and land", () => {
  using game = bootLawn({ crates: 5 });
  const crates = game.world.query(Crate).entities();
  assertEquals(crates.length, 5);
  assert(crates.every((crate) => placeOf(game, crate)[1] > LAWN + 5));
  game.step(180);
  for (const crate of crates) assertAlmostEquals(placeOf(game, crate)[1], LAWN + 0.4, 0.05);
});

Deno.test("a player drops a crate ahead, and two who stand together drop only one", () => {
  using game = bootLawn({ players: 2 });
  const refused = game.collect(CrateRefused);
  for (const seat of [0, 1]) game.world.buttons(Action, seat).tap("drop");
  game.step(90);
  assertEquals([...refused], [new CrateRefused("there is no room", 1)]);
  const crates = game.world.query(Crate).entities();
  assertEquals(crates.length, 1);
  assertNear(game, crates[0], [32.5, LAWN + 0.4, 30.9]);
});

Deno.test("no crate is dropped into a block, a player or a walker", () => {
  using game = bootLawn({ players: 1 });
  const { world } = game;
  world.resource(VoxelWorld).fillBox([30, LAWN, 30], [35, LAWN + 3, 31], "stone");
  world.get(addWalker(game, [34.1, LAWN, 32.5]), Walker).restSeconds = 60;
  const countAfterDrop = (turn: number, tilt: number): number => {
    world.axes(Action).addDelta("lookX", turn);
    world.axes(Action).addDelta("lookY", tilt);
    world.buttons(Action).tap("drop");
    game.step();
    return world.query(Crate).count();
  };
  assertEquals(countAfterDrop(0, 0), 0);
  assertEquals(countAfterDrop(-Math.PI / 2, 0), 0);
  assertEquals(countAfterDrop(-Math.PI / 2, -1.5), 0);
  assertEquals(countAfterDrop(0, 1.5), 1);
});

Deno.test("the number of crates is bounded, also within one step", () => {
  using game = bootLawn({ players: 2, crates: MAX_CRATES - 1 });
  const refused = game.collect(CrateRefused);
  game.world.axes(Action, 1).addDelta("lookX", Math.PI);
  for (const seat of [0, 1]) game.world.buttons(Action, seat).tap("drop");
  game.step();
  assertEquals(game.world.query(Crate).count(), MAX_CRATES);
  assertEquals([...refused], [new CrateRefused("there are too many", 1)]);
  using crowded = bootLawn({ crates: MAX_CRATES + 1 });
  assertEquals(crowded.world.query(Crate).count(), MAX_CRATES);
});

Deno.test("a player joins beside a crate that is in the way, and can push it", () => {
  using game = bootLawn();
  const crate = dropAndSettle(game, [32.5, LAWN + 0.5, 32.5]);
  game.send(new Join(0));
  game.world.axes(Action).setValue("moveX", -1);
  game.step(60);
  assert(placeOf(game, crate)[0] < 31, `the crate is at ${placeOf(game, crate)}`);
});
