import { assertEquals, assertFalse } from "@std/assert";
import { type Entity, Game } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { installTransforms } from "./install_transforms.ts";
import { Static } from "./static.ts";
import { WorldTransform } from "./world_transform.ts";

Deno.test("the fast path of a pass gives the bits that a spawn does, and never -0", () => {
  const game = Game.boot({ features: [installTransforms()], seed: 1 });
  const { world } = game;
  const fields = Object.keys(world.copy(world.spawn([Transform]), Transform));
  const values = [0, -0, 0, -0, 1, -1, 0.3, -1.7];
  const randomPose = () =>
    Transform(Object.fromEntries(fields.map((field) => [field, world.random.pick(values)])));
  const entities: Entity[] = [];
  for (let pair = 0; pair < 3000; pair++) {
    const parent = world.spawn([randomPose(), WorldTransform]);
    const child = world.spawn([randomPose(), WorldTransform, pair % 2 ? [Static] : []], { parent });
    entities.push(parent, child);
  }
  const poses = () => entities.flatMap((it) => Object.values(world.copy(it, WorldTransform)));
  const atSpawn = poses();
  assertFalse(atSpawn.some((value) => Object.is(value, -0)));
  // Away and back, so that a pass has to compose every row.
  const { x } = world.columns(Transform);
  const rows = world.query(Transform).rows();
  const xs = rows.map((row) => x[row]);
  for (const row of rows) x[row] += 1;
  game.step();
  rows.forEach((row, index) => x[row] = xs[index]);
  game.step();
  assertEquals(poses().filter((value, index) => !Object.is(value, atSpawn[index])), []);
});
