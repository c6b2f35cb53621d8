import { assertEquals, assertStrictEquals } from "@std/assert";
import {
  assertRefused,
  Drift,
  emptyWorld,
  Enemy,
  Health,
  Stunned,
  testRefusals,
  wrong,
} from "../../fixtures_test.ts";
import { type Bundle, states } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

function grunt(health: number): Bundle {
  return [Enemy, new Health(health), Drift({ x: 1 })];
}

Deno.test("bundles nest, and of two parts of one type the later wins", () => {
  const world = emptyWorld();
  const entity = world.spawn([[grunt(3)], Drift({ z: 2 }), new Health(9)]);
  assertEquals(world.single(Enemy), entity);
  assertEquals(world.copy(entity, Drift), { x: 0, z: 2 });
  assertEquals(world.get(entity, Health).current, 9);
});

Deno.test("a column part can be used many times, and keeps the values that it was made with", () => {
  const world = emptyWorld();
  const values = { x: 1 };
  const part = Drift(values);
  values.x = 2;
  world.get(world.spawn([part]), Drift).x = 3;
  assertEquals(world.get(world.spawn([part]), Drift).x, 1);
});

Deno.test("a refused bundle adds none of its parts, takes no slot and spares other changes", () => {
  const game = TestGame.headless();
  const entity = game.world.spawn();
  game.runSystem((world) => {
    world.add(entity, Stunned);
    assertRefused(() => world.add(entity, [grunt(1), {}]), "Cannot add: a plain object");
    assertRefused(() => world.spawn([grunt(1), {}]), "Cannot spawn: a plain object");
    world.spawn([new Health(2)]);
  });
  assertEquals(game.world.query().entities().map((each) => game.world.describe(each)), [
    "entity 0v1\n  Stunned",
    "entity 1v1\n  Health { current: 2 }",
  ]);
});

Deno.test("an instance of a class that extends Array is a component, not a bundle", () => {
  class Route extends Array<number> {}
  const world = emptyWorld();
  const route = new Route();
  assertStrictEquals(world.tryGet(world.spawn([route]), Route), route);
});

testRefusals({
  "a class in place of its instance": [
    (world) => world.spawn([Health]),
    "Cannot spawn: Health is not a component. Pass new Health(...)",
  ],
  "a bundle function that was not called": [
    (world) => world.spawn([() => [Enemy]]),
    "is not a component. Call it, if it is a bundle",
  ],
  "undefined as a part": [
    (world) => world.spawn([Enemy, wrong(undefined)]),
    "Cannot spawn: undefined is not a component",
  ],
  "null as a part": [
    (world) => world.add(world.spawn(), wrong(null)),
    "Cannot add: null is not a component",
  ],
  "an object without a prototype as a part": [
    (world) => world.spawn([Object.create(null)]),
    "Cannot spawn: a plain object is not a component",
  ],
  "a promise as a part": [
    (world) => world.spawn([Promise.resolve(Enemy)]),
    "Cannot spawn: an instance of Promise is not a component",
  ],
  "a view as a part": [
    (world) => world.spawn([world.get(world.spawn([Drift]), Drift)]),
    "Cannot spawn: ",
  ],
  "a state as a part": [
    (world) => world.spawn([states("Status", ["playing"]).playing]),
    "Cannot spawn: ",
  ],
});
