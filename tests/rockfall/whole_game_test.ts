import { assertEquals } from "@std/assert";
import { outcome } from "../../examples/rockfall/game.ts";
import { boot } from "./fixtures.ts";

Deno.test("the bot's game on seed 1 is pinned", () => {
  using game = boot({ bot: true, seed: 1 });
  while (!outcome(game.world)) game.step();
  assertEquals(outcome(game.world), { result: "won", seconds: 75, lives: 4, score: 4460 });
  assertEquals(game.digest(), "87c4eb5bb667e155");
});
