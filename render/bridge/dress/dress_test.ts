import { type Feature, Game } from "@basalt/core";
import { Renderable, Transform } from "@basalt/scene";
import { assertEquals } from "@std/assert";
import { boot, xsIn } from "../fixtures_test.ts";
import { dress } from "../mod.ts";

class Wall {
  length = 1;
}
const rules: Feature = (game) => game.register({ Wall });
const walls = dress(Wall, (_world, _entity, { length }, attach) => {
  for (let x = 0; x < length; x++) attach([Transform({ x }), Renderable.from({ mesh: "box" })]);
}, { changesWith: ({ length }) => length });

Deno.test("an entity is dressed in its first frame, anew when it changes, and undressed with its component", () => {
  const { game, world, stage } = boot([rules, walls]),
    wall = world.spawn([new Wall(), Transform({ x: 5 })]);
  game.step();
  const children = world.childrenOf(wall);
  game.step();
  assertEquals([xsIn(stage), world.childrenOf(wall)], [[5], children]);
  world.get(wall, Wall).length = 2;
  game.step();
  assertEquals(xsIn(stage), [5, 6]);
  world.remove(wall, Wall);
  game.step();
  assertEquals(xsIn(stage), []);
});

Deno.test("a headless game's save is dressed as it loads, and keeps its digest", () => {
  using headless = Game.boot({ features: [rules], fixedDelta: 1 });
  headless.world.spawn([Object.assign(new Wall(), { length: 3 }), Transform]);
  const { game, stage } = boot([rules, walls]);
  game.load(headless.save());
  assertEquals(xsIn(stage), [0, 1, 2]);
  game.restore(game.snapshot());
  assertEquals(xsIn(stage), [0, 1, 2]);
  for (const each of [game, headless]) each.step(3);
  assertEquals(game.digest(), headless.digest());
});
