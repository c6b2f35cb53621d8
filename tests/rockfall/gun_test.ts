import type { TestGame } from "@basalt/core/testing";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { RockBroken, ShotFired } from "../../examples/rockfall/events.ts";
import { groundHeight } from "../../examples/rockfall/field.ts";
import { Action, positionOf, Rock, Shot, Standing } from "../../examples/rockfall/shared.ts";
import { bootQuiet, fetchPickup, rollRock } from "./fixtures.ts";

function shotsInTwoSeconds(game: TestGame): number {
  const shots = game.collect(ShotFired);
  game.world.buttons(Action).setPressed("fire", true);
  game.step(120);
  game.world.buttons(Action).setPressed("fire", false);
  return shots.length;
}

Deno.test("holding fire shoots once a cooldown, and faster for a while after a rapid pickup", () => {
  using game = bootQuiet();
  assertEquals(shotsInTwoSeconds(game), 5);
  fetchPickup(game, "rapid");
  assertEquals(shotsInTwoSeconds(game), 14);
  game.step(300);
  assertEquals(shotsInTwoSeconds(game), 5);
});

Deno.test("a tap early in the cooldown is dropped, and a late one is kept", () => {
  for (const [wait, expected] of [[5, 1], [20, 2]]) {
    using game = bootQuiet();
    const shots = game.collect(ShotFired);
    for (const steps of [wait, 40]) {
      game.world.buttons(Action).tap("fire");
      game.step(steps);
    }
    assertEquals(shots.length, expected);
  }
});

Deno.test("a shot that misses skims up the slope and ends", () => {
  using game = bootQuiet();
  game.world.buttons(Action).tap("fire");
  game.step(25);
  const [, y, z] = positionOf(game.world, game.world.single(Shot));
  assert(z < -10);
  assertAlmostEquals(y - groundHeight(z), 0.65, 0.05);
  game.step(25);
  assertEquals(game.world.query(Shot).count(), 0);
});

const BREAKS = [
  ["large", ["medium", "medium"], 10],
  ["medium", ["small", "small"], 20],
  ["small", [], 30],
] as const;

for (const [size, pieces, points] of BREAKS) {
  Deno.test(`a shot breaks a ${size} rock into ${pieces.length}, at any range`, () => {
    for (const ahead of [3, 7.1, 12.2, 16.3, 20.4]) {
      using game = bootQuiet();
      const { world } = game;
      const broken = game.collect(RockBroken);
      rollRock(game, size, ahead, 4);
      world.buttons(Action).tap("fire");
      game.pumpUntil(() => broken.length > 0, { maxFrames: 40 });
      assertEquals(broken.map((it) => [it.size, it.cause, it.split]), [[
        size,
        "shot",
        pieces.length > 0,
      ]]);
      assertEquals(world.query(Rock).entities().map((it) => world.get(it, Rock).size), [...pieces]);
      assertEquals([world.resource(Standing).score, world.query(Shot).count()], [points, 0]);
    }
  });
}
