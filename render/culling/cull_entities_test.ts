import { assertEquals } from "@std/assert";
import { CullState, Renderable, WorldTransform } from "@basalt/scene";
import { at, boot, FLAT, judge, verdictOf } from "./fixtures_test.ts";

Deno.test("a child is where its ancestors put it, with or without a WorldTransform", () => {
  const game = boot(FLAT);
  const { world } = game;
  const parent = world.spawn(at(500));
  for (const extra of [[], [WorldTransform], [Renderable], [WorldTransform, Renderable]]) {
    const children = [0, -350, -500].map((x) => world.spawn([at(x), extra, CullState], { parent }));
    game.step();
    assertEquals(children.map((child) => verdictOf(game, child)), ["culled", "simulated", "drawn"]);
  }
});

Deno.test("an entity with no pose is never culled", () => {
  assertEquals(judge(boot([FLAT, at(900)]), []), ["drawn"]);
});

Deno.test("a crowd of several chunks, with gaps in its rows, is judged to the last entity", () => {
  const game = boot(FLAT);
  const { world } = game;
  const xOf = (index: number) => [0, 120.4, 120.6, 200.4, 200.6][index % 5];
  const crowd = world.spawnMany(
    2000,
    (index) => [at(xOf(index)), index % 700 === 3 ? [] : CullState],
  );
  game.step();
  const wanted = ["drawn", "drawn", "simulated", "simulated", "culled"];
  crowd.forEach((entity, index) => {
    if (world.has(entity, CullState)) assertEquals(verdictOf(game, entity), wanted[index % 5]);
  });
});
