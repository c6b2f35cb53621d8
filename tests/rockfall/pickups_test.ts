import { assert, assertEquals, assertFalse } from "@std/assert";
import { PickupAppeared, PickupCollected, Scored } from "../../examples/rockfall/events.ts";
import { HALF_WIDTH, STRIP_DEPTH } from "../../examples/rockfall/field.ts";
import { pickupBundle } from "../../examples/rockfall/pickups.ts";
import { Action, MAX_LIVES, Pickup, Standing } from "../../examples/rockfall/shared.ts";
import { boot, bootQuiet, fetchPickup, rollRock } from "./fixtures.ts";

Deno.test("a gem scores once, and goes", () => {
  using game = bootQuiet();
  const collected = game.collect(PickupCollected);
  const scored = game.collect(Scored);
  fetchPickup(game, "gem");
  assertEquals(collected.map(({ kind }) => kind), ["gem"]);
  assertEquals(scored.map(({ points }) => points), [100]);
  assertEquals([game.world.resource(Standing).score, game.world.query(Pickup).count()], [100, 0]);
});

Deno.test("a heart gives a life, up to the most", () => {
  using game = bootQuiet();
  const lives = [1, 2, 3].map(() => {
    fetchPickup(game, "heart");
    return game.world.resource(Standing).lives;
  });
  assertEquals(lives, [4, MAX_LIVES, MAX_LIVES]);
});

Deno.test("rocks and shots pass through a pickup, which goes after seven seconds", () => {
  using game = bootQuiet();
  const collected = game.collect(PickupCollected);
  const gem = game.world.spawn(pickupBundle("gem", [0, 0.7, 1]));
  game.world.buttons(Action).tap("fire");
  game.step(60);
  rollRock(game, "small", 4);
  game.step(355);
  assert(game.world.isAlive(gem));
  game.step(10);
  assertFalse(game.world.isAlive(gem));
  assertEquals(collected, []);
});

Deno.test("pickups appear on the strip, away from the player", () => {
  using game = boot();
  const appeared = game.collect(PickupAppeared);
  game.step(480);
  assertEquals(appeared.length, 2);
  for (const { position: [x, , z] } of appeared) {
    assert(Math.abs(x) >= 2 && Math.abs(x) < HALF_WIDTH && z > 0 && z < STRIP_DEPTH);
  }
});
