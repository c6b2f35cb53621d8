import { assert, assertEquals, assertFalse, assertStrictEquals } from "@std/assert";
import { Crate, Drift, emptyWorld, Health, Load } from "../../fixtures_test.ts";
import { rowOf } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

Deno.test("a column is a typed array that only a row can index", () => {
  const world = emptyWorld();
  const entity = world.spawn([Drift({ x: 3 })]);
  const { x } = world.columns(Drift);
  assert(x instanceof Float64Array);
  assertEquals(world.columns(Drift).x[rowOf(entity)], 3);
  assertEquals(world.columns(Drift).x[entity], undefined);
  assertEquals(world.columns(Drift).y, undefined);
});

Deno.test("columns stay the same arrays while a system runs, and keep its writes", () => {
  const game = TestGame.headless();
  const entity = game.world.spawn([Drift]);
  game.runSystem((world) => {
    const { x } = world.columns(Drift);
    world.spawnMany(5000, () => [Drift]);
    assertStrictEquals(world.columns(Drift).x, x);
    x[rowOf(entity)] = 7;
  });
  assertEquals(game.world.get(entity, Drift).x, 7);
});

Deno.test("a prefab's columns follow a member that grows alone", () => {
  const world = emptyWorld();
  world.spawn([Crate]);
  world.spawnMany(5000, () => [Load]);
  assertStrictEquals(world.columns(Crate).kilos, world.columns(Load).kilos);
});

Deno.test("a reused slot shows nothing of its last entity", () => {
  const world = emptyWorld();
  world.despawn(world.spawn([Drift({ x: 1, z: 2 }), new Health(1)]));
  const next = world.spawn([Drift]);
  assertEquals(world.copy(next, Drift), { x: 0, z: 0 });
  assertFalse(world.has(next, Health));
});

Deno.test("instances are stored as they are, in rows far apart", () => {
  const world = emptyWorld();
  const entities = world.spawnMany(9000, () => []);
  const stored = [8999, 0, 1023, 1024].map((index) => [entities[index], new Health(1)] as const);
  for (const [entity, health] of stored) world.add(entity, health);
  for (const [entity, health] of stored) assertStrictEquals(world.get(entity, Health), health);
});
