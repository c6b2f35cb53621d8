import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { PlayerHit, PlayerJumped, RockBroken } from "../../examples/rockfall/events.ts";
import {
  HALF_WIDTH,
  PLAYER_RADIUS,
  PLAYER_SPEED,
  STRIP_DEPTH,
} from "../../examples/rockfall/field.ts";
import { Action, positionOf, Standing } from "../../examples/rockfall/shared.ts";
import { bootQuiet, playerAt, rollRock, tilt } from "./fixtures.ts";

Deno.test("the stick sets the speed, and a diagonal is no faster", () => {
  for (const [x, z, share] of [[1, 0, 1], [-0.5, 0, 0.5], [1, -1, 1], [1e300, 0, 1]]) {
    using game = bootQuiet();
    const from = playerAt(game);
    tilt(game, x, z);
    game.step(30);
    const dx = playerAt(game)[0] - from[0], dz = playerAt(game)[2] - from[2];
    assertAlmostEquals(Math.hypot(dx, dz), share * PLAYER_SPEED / 2, 0.05);
    assertEquals(Math.sign(dx), Math.sign(x));
    assertAlmostEquals(dz / dx, z / x, 0.01);
  }
});

Deno.test("neither running nor jumping leaves the strip", () => {
  using game = bootQuiet();
  for (const [x, z] of [[1, 1], [-1, -1]]) {
    tilt(game, x, z);
    for (let jump = 0; jump < 5; jump++) {
      game.world.buttons(Action).tap("jump");
      game.step(50);
    }
    assertAlmostEquals(playerAt(game)[0], x * (HALF_WIDTH - PLAYER_RADIUS), 0.1);
    assertAlmostEquals(playerAt(game)[2], z > 0 ? STRIP_DEPTH - PLAYER_RADIUS : PLAYER_RADIUS, 0.1);
  }
});

Deno.test("a jump clears a small rock, and there is no second one in the air", () => {
  using game = bootQuiet();
  const jumps = game.collect(PlayerJumped);
  const hits = game.collect(PlayerHit);
  const rock = rollRock(game, "small", 3);
  game.world.buttons(Action).tap("jump");
  game.step(10);
  game.world.buttons(Action).tap("jump");
  game.step(45);
  assertEquals([jumps.length, hits.length], [1, 0]);
  assert(positionOf(game.world, rock)[2] > playerAt(game)[2]);
  assertAlmostEquals(playerAt(game)[1], 0, 0.05);
});

Deno.test("a rock costs a life and breaks, and the next is free for two seconds", () => {
  using game = bootQuiet();
  const standing = game.world.resource(Standing);
  const broken = game.collect(RockBroken);
  const lives = [60, 90, 30].map((steps) => {
    rollRock(game, "large", 3);
    game.step(steps);
    return standing.lives;
  });
  assertEquals(lives, [2, 2, 1]);
  assertEquals(broken.map(({ cause, split }) => [cause, split]), Array(3).fill(["player", false]));
  assertEquals(standing.score, 0);
});

Deno.test("running into a rock costs a life too", () => {
  using game = bootQuiet();
  rollRock(game, "medium", 2.5, 0);
  tilt(game, 0, -1);
  game.step(30);
  assertEquals(game.world.resource(Standing).lives, 2);
});
