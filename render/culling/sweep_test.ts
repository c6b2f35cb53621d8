import { assertEquals } from "@std/assert";
import { CullState, Renderable, WorldTransform } from "@basalt/scene";
import { at, boot, FLAT, judge, verdictOf } from "./fixtures_test.ts";

Deno.test("a child is where its ancestors put it, with or without a WorldTransform", () => {
  const game = boot(FLAT), { world } = game, parent = world.spawn(at(500));
  for (const extra of [[], [WorldTransform], [Renderable], [WorldTransform, Renderable]]) {
    const children = [0, -350, -500].map((x) => world.spawn([at(x), extra, CullState], { parent }));
    game.step();
    assertEquals(children.map((child) => verdictOf(game, child)), ["culled", "simulated", "drawn"]);
  }
});

Deno.test("an entity with no pose is never culled", () => {
  assertEquals(judge(boot([FLAT, at(900)]), []), ["drawn"]);
});
