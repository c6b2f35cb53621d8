import { Game } from "@basalt/core";
import { TestGame } from "@basalt/core/testing";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { crateBundle } from "../../examples/sandbox/crates.ts";
import { onlineSandbox } from "../../examples/sandbox/online.ts";
import { Gaze, Player, playerAt } from "../../examples/sandbox/players.ts";
import { Action } from "../../examples/sandbox/shared.ts";
import { newBlocks } from "../../examples/sandbox/terrain.ts";
import { Arrive, Depart, LastPlaces, MAX_PLACES } from "../../examples/sandbox/visitors.ts";
import { LAWN, rapier } from "./fixtures.ts";
import { localSandbox, poseOf } from "./online_fixtures.ts";

const terrain = { groundHeight: LAWN, amplitude: 0, caves: 0, trees: 0 };
const EMPTY_LAWN = { terrain, crates: 0, walkers: 0 };
const features = onlineSandbox({ rapier, ...EMPTY_LAWN });

function send(game: Pick<Game, "send" | "step">, ...events: object[]): void {
  for (const event of events) game.send(event);
  game.step();
}

/** Ann has been, and left at x and z. */
function afterVisit(x: number, z: number): TestGame {
  const game = TestGame.headless({ features, onConflict: "throw" });
  send(game, new Arrive(1, "ann", "Ann"));
  Object.assign(game.world.get(playerAt(game.world, 1)!, Transform), { x, z });
  game.world.axes(Action, 1).addDelta("lookX", 1);
  game.world.buttons(Action, 1).tap("next");
  game.step(3);
  send(game, new Depart(1));
  return game;
}

Deno.test("a visitor comes back to its place, gaze and material, in any seat and after a load", () => {
  using first = afterVisit(5.5, 9.5);
  using game = Game.boot({ features });
  game.load(first.save());
  send(game, new Arrive(1, "bob", "Bob"), new Arrive(2, "ann", "Anm"), new Arrive(2, "ann", "Ann"));
  const { world } = game;
  const ann = playerAt(world, 2)!;
  const { name, material } = world.get(ann, Player);
  assertEquals([name, material, world.get(ann, Gaze).yaw], ["Ann", "dirt", 1]);
  assertEquals([poseOf(world, 1).x, poseOf(world, 2).x, poseOf(world, 2).z], [32.5, 5.5, 9.5]);
  assertEquals([world.query(Player).count(), world.resource(LastPlaces).byPlayerId.size], [2, 0]);
});

Deno.test("a visitor comes back on top of what is in its place, but not of a corner nearby", () => {
  for (const [x, z, height] of [[5.5, 9.5, 3], [6.24, 10.24, 0]]) {
    using game = afterVisit(x, z);
    game.world.resource(VoxelWorld).fillBox([5, LAWN, 9], [6, LAWN + 2, 10], "stone");
    game.world.spawn(crateBundle([5.4, LAWN + 2.4, 9.4]));
    game.step(2);
    send(game, new Arrive(1, "ann", "Ann"));
    assertAlmostEquals(poseOf(game.world, 1).y, LAWN + height, 0.05);
  }
});

Deno.test("the place of the visitor that is longest gone makes room for another", () => {
  using game = afterVisit(5.5, 9.5);
  const places = game.world.resource(LastPlaces).byPlayerId;
  while (places.size < MAX_PLACES) places.set(`player ${places.size}`, { ...places.get("ann")! });
  send(game, new Arrive(1, "bob", "Bob"));
  send(game, new Depart(1));
  assertEquals([places.size, places.has("ann"), places.has("bob")], [MAX_PLACES, false, true]);
});

Deno.test("in a larger world, a client gets no players or edits from far away", () => {
  const blocks = { ...newBlocks(1, terrain).toJson(), chunks: [20, 2, 2] };
  using session = localSandbox({ ...EMPTY_LAWN, blocks });
  const [ann, bob] = [session.join(), session.join()];
  session.step(9);
  const { world } = session.host;
  assertEquals(ann.world.query(Player).count(), 2);
  world.get(playerAt(world, 2)!, Transform).x = 5.5;
  world.resource(VoxelWorld).edit(3, 20, 3, "wood");
  session.step(30);
  assertEquals(ann.world.query(Player).count(), 1);
  assert(bob.world.resource(VoxelWorld).isSolid(3, 20, 3));
  assert(!ann.world.resource(VoxelWorld).isSolid(3, 20, 3));
});
