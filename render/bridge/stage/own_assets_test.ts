import { Game } from "@basalt/core";
import { assertEquals } from "@std/assert";
import { Assets, installRender } from "../mod.ts";

Deno.test("a game frees the table that it made for itself, and leaves one that it was given", () => {
  const freed = [{}, { assets: new Assets() }].map((options) => {
    const game = Game.boot({ features: [installRender(options)] });
    let isFreed = false;
    game.world.resource(Assets).mesh("box").addEventListener("dispose", () => isFreed = true);
    game.dispose();
    return isFreed;
  });
  assertEquals(freed, [true, false]);
});
