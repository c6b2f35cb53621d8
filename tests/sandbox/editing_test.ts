import type { Vec3 } from "@basalt/core";
import { Voxels, VoxelWorld } from "@basalt/voxel";
import { assertEquals } from "@std/assert";
import {
  Build,
  type Command,
  CommandObeyed,
  CommandRefused,
  Dig,
  type Refusal,
} from "../../examples/sandbox/events.ts";
import { Walker } from "../../examples/sandbox/walkers.ts";
import { addWalker, bootLawn, LAWN } from "./fixtures.ts";

Deno.test("a block can be dug and replaced in one step", () => {
  using game = bootLawn();
  const obeyed = game.collect(CommandObeyed);
  const blocks = game.world.resource(VoxelWorld);
  game.send(new Build([5, LAWN - 1, 5], "wood"));
  game.send(new Dig([5, LAWN - 1, 5]));
  game.send(new Dig([6, LAWN - 1, 5]));
  game.step();
  assertEquals(obeyed.length, 3);
  assertEquals(blocks.get(5, LAWN - 1, 5), blocks.materials.idOf("wood"));
  assertEquals(blocks.get(6, LAWN - 1, 5), Voxels.empty);
});

Deno.test("a command that cannot be obeyed gets its reason, and changes nothing", () => {
  using game = bootLawn();
  // It stands astride two columns.
  game.world.get(addWalker(game, [10.9, LAWN, 10.5]), Walker).restSeconds = 60;
  const refused = game.collect(CommandRefused);
  const before = game.world.resource(VoxelWorld).digest();
  const cases: [Command, Refusal][] = [
    [new Dig([64, 1, 1]), "no such voxel"],
    [new Dig([1.5, 1, 1]), "no such voxel"],
    [new Dig(null as unknown as Vec3), "no such voxel"],
    [new Dig([1, LAWN, 1]), "nothing to dig"],
    [new Dig([1, 0, 1]), "bedrock"],
    [new Build([1, NaN, 1], "stone"), "no such voxel"],
    [new Build([1, LAWN, 1], "cheese"), "no such material"],
    [new Build([1, LAWN, 1], "empty"), "no such material"],
    [new Build([1, LAWN - 1, 1], "stone"), "voxel taken"],
    [new Build([10, LAWN, 10], "stone"), "someone is there"],
    [new Build([11, LAWN + 1, 10], "stone"), "someone is there"],
  ];
  for (const [command] of cases) game.send(command);
  game.step();
  assertEquals(refused.map(({ command, reason }) => [command, reason]), cases);
  assertEquals(game.world.resource(VoxelWorld).digest(), before);
});

Deno.test("a block can go right beside a walker, or over its head", () => {
  using game = bootLawn();
  game.world.get(addWalker(game, [10.7, LAWN, 10.5]), Walker).restSeconds = 60;
  const obeyed = game.collect(CommandObeyed);
  game.send(new Build([11, LAWN, 10], "stone"));
  game.send(new Build([10, LAWN + 2, 10], "stone"));
  game.step();
  assertEquals(obeyed.length, 2);
});
