import { assertAlmostEquals, assertEquals } from "@std/assert";
import { ShotFired } from "../../examples/rockfall/events.ts";
import { outcome } from "../../examples/rockfall/game.ts";
import { Action, Standing, SURVIVAL_SECONDS } from "../../examples/rockfall/shared.ts";
import { boot, bootQuiet, playerAt, rollRock, tilt } from "./fixtures.ts";

Deno.test("outlasting the clock wins, with points for each life", () => {
  using game = bootQuiet();
  game.step(SURVIVAL_SECONDS * 60 - game.world.tick - 1);
  assertEquals(outcome(game.world), undefined);
  game.step();
  assertEquals(outcome(game.world), { result: "won", seconds: 75, lives: 3, score: 750 });
});

Deno.test("an idle player loses", () => {
  for (const seed of [1, 2, 3]) {
    using game = boot({ seed });
    while (!outcome(game.world)) game.step();
    assertEquals([outcome(game.world)?.result, outcome(game.world)?.lives], ["lost", 0]);
  }
});

Deno.test("once the game is lost, input and rocks change nothing", () => {
  using game = bootQuiet();
  game.world.resource(Standing).lives = 1;
  tilt(game, 0.1, 0);
  rollRock(game, "large", 3);
  game.pumpUntil((world) => outcome(world) !== undefined, { maxFrames: 60 });
  const ending = outcome(game.world);
  const [x] = playerAt(game);
  const shots = game.collect(ShotFired);
  game.world.buttons(Action).setPressed("fire", true);
  rollRock(game, "large", 3);
  game.step(180);
  assertEquals([outcome(game.world), shots], [ending, []]);
  assertAlmostEquals(playerAt(game)[0], x, 0.05);
});
