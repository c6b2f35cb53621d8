/** In this file one character gives way to another. Every later version must open it: never write it again. */
import { Game } from "@basalt/core";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { DOORWAY, Errand } from "./doorway.ts";

Deno.test("a save in which a character gives way opens, and both characters arrive", () => {
  const save = Deno.readFileSync(new URL("physics_traffic.basalt", import.meta.url));
  assertStringIncludes(new TextDecoder().decode(save), "traffic");
  using game = Game.boot({ features: DOORWAY });
  game.load(save);
  assertEquals(game.digest(), "5c28abeca7f8b50a");
  game.step(240);
  const { world } = game;
  const walkers = world.query(Errand).entities();
  assertEquals(walkers.map((walker) => world.get(walker, Errand).path), [[], []]);
});
