import { assert, assertEquals, assertFalse, assertStrictEquals } from "@std/assert";
import {
  boot,
  Drift,
  emptyWorld,
  Enemy,
  Health,
  Stunned,
  testRefusals,
} from "../../fixtures_test.ts";
import { columns, type Query, rowOf, Schedules, tag } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

Deno.test("having and without narrow a query, and leave the wider one as it was", () => {
  const world = emptyWorld();
  const query = world.query(Health);
  const [plain, enemy, stunned] = [[], [Enemy], [Enemy, Stunned]].map((tags) =>
    world.spawn([new Health(1), tags])
  );
  world.spawn([Enemy]);
  assertEquals(query.having(Enemy).entities(), [enemy, stunned]);
  assertEquals(query.having(Enemy).without(Stunned).entities(), [enemy]);
  assertEquals(query.without(Stunned, Enemy).entities(), [plain]);
  assertEquals(query.without(Health).entities(), []);
  assertEquals(query.entities(), [plain, enemy, stunned]);
});

Deno.test("a kept query follows changes to the components that it wants and shuns", () => {
  const world = emptyWorld();
  const query = world.query(Enemy).without(Stunned);
  assertEquals([query.count(), query.first()], [0, undefined]);
  const entity = world.spawn([Enemy]);
  assertEquals([query.count(), query.first(), query.single()], [1, entity, entity]);
  assert(query.includes(rowOf(entity)));
  world.add(entity, Stunned);
  assertEquals(query.rows(), []);
  assertFalse(query.includes(rowOf(entity)));
});

Deno.test("the order is that of the rows, whatever the history", () => {
  const world = emptyWorld();
  const entities = world.spawnMany(3, () => []);
  for (const index of [2, 0, 1]) world.add(entities[index], new Health(index));
  const seen: number[] = [];
  world.query(Health).each((_, health) => seen.push(health.current));
  assertEquals(seen, [0, 1, 2]);
});

Deno.test("asking again gives the same query and the same list, until a change touches it", () => {
  const world = emptyWorld();
  const entity = world.spawn([Enemy]);
  const ask = () => world.query(Enemy).without(Stunned);
  const rows = ask().rows();
  world.add(entity, Drift);
  assertStrictEquals(ask(), ask());
  assertStrictEquals(ask().rows(), rows);
  assert(Array.isArray(rows));
});

Deno.test("the host can despawn while it loops over rows", () => {
  const world = emptyWorld();
  const counts: number[] = [];
  world.spawnMany(3, () => [Enemy]);
  for (const row of world.query(Enemy).rows()) {
    world.despawn(world.entityAt(row));
    counts.push(world.query(Enemy).rows().length);
  }
  assertEquals(counts, [2, 1, 0]);
});

Deno.test("a fixed step's queries see no transient entity, and a frame's see them", () => {
  const seen: unknown[] = [];
  const look = () => seen.push([all, all.simulated(), all.transient()].map((q) => q.entities()));
  const game = boot((game) =>
    game.addSystem(Schedules.fixedUpdate, look).addSystem(Schedules.update, look)
  );
  const all: Query = game.world.query(Enemy);
  const debris = game.world.spawn([Enemy], { transient: true });
  const real = game.world.spawn([Enemy]);
  game.step();
  assertEquals(seen, [[[real], [real], []], [[real, debris], [real], [debris]]]);
});

Deno.test("to a fixed step's queries, no entity has a transient component of any kind", () => {
  class NodeRef {
    static readonly transient = true;
  }
  const Glow = tag("Glow", { transient: true });
  const Fade = columns("Fade", { alpha: "f32" }, { transient: true });
  const game = TestGame.headless();
  const { world } = game;
  world.spawn([Enemy, new NodeRef(), Glow, Fade]);
  for (const type of [NodeRef, Glow, Fade]) {
    const counts = () =>
      [world.query(type), world.query(Enemy).having(type), world.query(Enemy).without(type)]
        .map((query) => query.count());
    assertEquals(counts(), [1, 1, 0]);
    game.runSystem(() => assertEquals(counts(), [0, 0, 1]));
  }
});

testRefusals({
  "single with no match": [
    (world) => world.query(Health).having(Enemy).without(Stunned).single(),
    "Cannot get the single entity with Health, Enemy without Stunned: 0 match",
  ],
  "single with two matches": [
    (world) => world.spawnMany(2, () => [Enemy]) && world.single(Enemy),
    "Cannot get the single entity with Enemy: 2 match",
  ],
});
