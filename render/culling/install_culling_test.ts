import { assertEquals, assertThrows } from "@std/assert";
import { type Feature, Game } from "@basalt/core";
import { View } from "@basalt/scene";
import { at, boot, FLAT, judge } from "./fixtures_test.ts";
import { installCulling } from "./install_culling.ts";

Deno.test("a game's own View is kept, whichever feature comes first", () => {
  const wide: Feature = (game) => void game.world.insert(new View({ aspect: 3 }));
  for (const features of [[wide, installCulling()], [installCulling(), wide]]) {
    assertEquals(Game.boot({ features }).world.resource(View).aspect, 3);
  }
});

Deno.test("listing it twice is harmless, after a restart too, unless the options differ", () => {
  const game = boot(undefined, {}, installCulling({ activeDistance: 50 }));
  game.restart();
  game.world.spawn(FLAT);
  assertEquals(judge(game, at(500)), ["culled"]);
  assertThrows(() => boot(FLAT, {}, installCulling({ activeDistance: 1 })), Error, "other options");
});
