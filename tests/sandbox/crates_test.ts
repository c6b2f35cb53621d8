import type { Entity, Vec3 } from "@basalt/core";
import type { TestGame } from "@basalt/core/testing";
import { Physics } from "@basalt/physics";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { crateBundle } from "../../examples/sandbox/crates/data/components.ts";
import { Action } from "../../examples/sandbox/shared/actions.ts";
import {
  Build,
  CommandObeyed,
  CommandRefused,
  Dig,
} from "../../examples/sandbox/shared/commands.ts";
import { FellOut } from "../../examples/sandbox/shared/events.ts";
import { Join } from "../../examples/sandbox/shared/seats.ts";
import { assertNear, bootLawn, LAWN, placeOf } from "./fixtures.ts";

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
  const obeyed = game.collect(CommandObeyed), refused = game.collect(CommandRefused);
  for (const x of [9, 10, 11, 12]) game.send(new Build([x, LAWN, 10], "stone"));
  game.send(new Build([10, LAWN + 1, 10], "stone"));
  game.step();
  assertEquals(obeyed.length, 3);
  assertEquals(refused.map(({ command, reason }) => [command.voxel[0], reason]), [
    [10, "a crate is there"],
    [11, "a crate is there"],
  ]);
});

Deno.test("a crate that falls off the edge is dropped anew", () => {
  using game = bootLawn();
  const fell = game.collect(FellOut), crate = dropAndSettle(game, [-2, 0, 10]);
  assertEquals(fell.map(({ entity }) => entity), [crate]);
  assertAlmostEquals(placeOf(game, crate)[1], LAWN + 0.4, 0.05);
});

Deno.test("a player joins beside a crate that is in the way, and can push it", () => {
  using game = bootLawn();
  const crate = dropAndSettle(game, [32.5, LAWN + 0.5, 32.5]);
  game.send(new Join(0));
  game.world.axes(Action).setValue("moveRight", -1);
  game.step(60);
  assert(placeOf(game, crate)[0] < 31, `the crate is at ${placeOf(game, crate)}`);
});
