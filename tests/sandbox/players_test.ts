import type { Entity } from "@basalt/core";
import type { TestGame } from "@basalt/core/testing";
import { Character } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { Voxels, VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Player } from "../../examples/sandbox/players/data/components.ts";
import { Action } from "../../examples/sandbox/shared/actions.ts";
import { CommandObeyed, CommandRefused } from "../../examples/sandbox/shared/commands.ts";
import { FellOut } from "../../examples/sandbox/shared/events.ts";
import { Join, Leave } from "../../examples/sandbox/shared/seats.ts";
import { assertNear, bootLawn, LAWN } from "./fixtures.ts";

/** It stands at 32.5 on x and z, facing -Z. */
function join(game: TestGame, seat = 0): Entity {
  game.send(new Join(seat));
  game.step(3);
  return game.world.query(Player).eachUntil((_entity, player) => player.seat === seat)!;
}

Deno.test("a player walks the way it faces, and no faster on a diagonal", () => {
  using game = bootLawn();
  const player = join(game), axes = game.world.axes(Action);
  axes.setValue("moveForward", 1);
  game.step(60);
  assertNear(game, player, [32.5, LAWN, 28]);
  axes.addDelta("lookRight", Math.PI / 4);
  axes.setValue("moveRight", 1e300);
  game.step(60);
  assertNear(game, player, [37, LAWN, 28]);
});

Deno.test("a player jumps up one block, but not two", () => {
  using game = bootLawn();
  const player = join(game), blocks = game.world.resource(VoxelWorld);
  blocks.fillBox([30, LAWN, 20], [35, LAWN + 1, 31], "stone");
  blocks.fillBox([30, LAWN, 20], [35, LAWN + 3, 28], "stone");
  game.world.axes(Action).setValue("moveForward", 1);
  game.step(40);
  assertNear(game, player, [32.5, LAWN, 31.3]);
  for (let jumps = 0; jumps < 2; jumps++) {
    game.world.buttons(Action).tap("jump");
    game.step(60);
    assertNear(game, player, [32.5, LAWN + 1, 28.3]);
  }
});

Deno.test("a player digs the block under its feet, and drops into the hole", () => {
  using game = bootLawn();
  const player = join(game);
  game.world.axes(Action).addDelta("lookUp", -9);
  game.world.buttons(Action).setPressed("dig", true);
  game.step(40);
  assertEquals(game.world.resource(VoxelWorld).get(32, LAWN - 1, 32), Voxels.empty);
  assertNear(game, player, [32.5, LAWN - 1, 32.5]);
});

Deno.test("a player builds its material on the face in sight, within reach and not on itself", () => {
  using game = bootLawn();
  join(game);
  const { world } = game, blocks = world.resource(VoxelWorld);
  const obeyed = game.collect(CommandObeyed), refused = game.collect(CommandRefused);
  world.buttons(Action).tap("nextMaterial");
  // The ground is 8 m off, then 2.5 m, and then underfoot.
  for (const delta of [-0.2, -0.5, -1]) {
    world.axes(Action).addDelta("lookUp", delta);
    world.buttons(Action).tap("build");
    game.step();
  }
  assertEquals(obeyed.length, 1);
  assertEquals(blocks.get(32, LAWN, 30), blocks.materials.idOf("dirt"));
  assertEquals(refused.map(({ reason }) => reason), ["someone is there"]);
});

Deno.test("each seat drives its own player, from joining to leaving", () => {
  using game = bootLawn();
  const still = join(game), runner = join(game, 255);
  for (const seat of [0, 3, 3, -1, 0.5, 256, NaN]) game.send(new Join(seat));
  game.world.axes(Action, 255).setValue("moveRight", 1);
  game.step(60);
  assertEquals(game.world.query(Player).count(), 3);
  assertNear(game, still, [32.5, LAWN, 32.5]);
  assertNear(game, runner, [37, LAWN, 32.5]);
  for (const seat of [255, 255, 9]) game.send(new Leave(seat));
  game.step();
  assertEquals([game.world.isAlive(runner), game.world.query(Player).count()], [false, 2]);
});

Deno.test("a player who walks off the edge comes back", () => {
  using game = bootLawn();
  const player = join(game), fell = game.collect(FellOut);
  game.world.get(player, Transform).z = 0.5;
  game.world.axes(Action).setValue("moveForward", 1);
  game.pumpUntil(() => fell.length > 0, { maxFrames: 200 });
  game.step(3);
  assertEquals(fell.map(({ entity }) => entity), [player]);
  assertAlmostEquals(game.world.get(player, Transform).z, 32.2, 0.05);
  assert(game.world.get(player, Character).isGrounded);
});
