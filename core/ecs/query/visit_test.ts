import { assertEquals, assertStrictEquals } from "@std/assert";
import {
  Crate,
  Drift,
  emptyWorld,
  Enemy,
  Health,
  Hit,
  Load,
  Score,
  typed,
} from "../../fixtures_test.ts";
import { type Entity, Name, type ValueOf } from "../../mod.ts";

Deno.test("each hands out typed values, in the query's order, at any arity", () => {
  const world = emptyWorld();
  const entities = world.spawnMany(2, (n) => [
    new Health(n + 1),
    new Hit(n + 3),
    Crate({ x: n + 5, kilos: n + 7 }),
    Enemy,
    new Name(`n${n}`),
    new Score(),
  ]);
  const a = (value: Health) => value.current, b = (value: Hit) => value.id;
  const seen: unknown[][] = [];
  const see = (...values: unknown[]) => void seen.push(values);

  world.query().each((entity) => see(typed<Entity>()(entity)));
  world.query(Health).each((e, A) => see(e, a(typed<Health>()(A))));
  world.query(Health, Hit).each((e, A, B) => see(e, a(A), b(typed<Hit>()(B))));
  world.query(Health, Hit, Drift).each((e, A, B, C) =>
    see(e, a(A), b(B), typed<ValueOf<typeof Drift>>()(C).x)
  );
  world.query(Health, Hit, Drift, Enemy).each((e, A, B, C, D) =>
    see(e, a(A), b(B), C.x, typed<true>()(D))
  );
  world.query(Health, Hit, Drift, Enemy, Load).each((e, A, B, C, D, E) =>
    see(e, a(A), b(B), C.x, D, typed<number>()(E.kilos))
  );
  world.query(Health, Hit, Drift, Enemy, Load, Name).each((e, A, B, C, D, E, F) =>
    see(e, a(A), b(B), C.x, D, E.kilos, typed<Name>()(F).value)
  );
  world.query(Health, Hit, Drift, Enemy, Load, Name, Crate).each((e, A, B, C, D, E, F, G) =>
    see(e, a(A), b(B), C.x, D, E.kilos, F.value, typed<number>()(G.x) + G.kilos)
  );
  world.query(Health, Hit, Drift, Enemy, Load, Name, Crate, Score).each((e, ...values) => {
    const [A, B, C, D, E, F, G, H] = values;
    see(e, a(A), b(B), C.x, D, E.kilos, F.value, G.x + G.kilos, typed<Score>()(H).points);
    assertEquals(typed<8>()(values.length), 8);
  });

  const full = entities.map((
    e,
    n,
  ) => [e, n + 1, n + 3, n + 5, true, n + 7, `n${n}`, 12 + 2 * n, 0]);
  assertEquals(seen, full[0].flatMap((_, arity) => full.map((row) => row.slice(0, arity + 1))));
});

Deno.test("each hands out the stored instance, and no value for having", () => {
  const world = emptyWorld();
  const health = new Health(1);
  const seen: unknown[] = [];
  world.spawn([health, Drift]);
  world.query(Health).having(Drift).each((_, first, second) => seen.push(first, second));
  assertStrictEquals(seen[0], health);
  assertEquals(seen[1], undefined);
});

Deno.test("eachUntil stops at the first true and gives that entity, and each never stops", () => {
  const world = emptyWorld();
  const entities = world.spawnMany(3, (x) => [Drift({ x })]);
  const query = world.query(Drift);
  const seen: number[] = [];
  assertEquals(query.eachUntil((_, { x }) => seen.push(x) === 2), entities[1]);
  assertEquals(query.eachUntil(() => false), undefined);
  query.each((_, { x }) => seen.push(x) > 0);
  assertEquals(seen, [0, 1, 0, 1, 2]);
});

Deno.test("each keeps its handles and views right while it spawns thousands", () => {
  const world = emptyWorld();
  const entities = world.spawnMany(2, () => [Drift]);
  const seen: Entity[] = [];
  world.query(Drift).each((entity, drift) => {
    world.spawnMany(2000, () => [Drift]);
    drift.x = seen.push(entity);
  });
  assertEquals(seen, entities);
  assertEquals(entities.map((entity) => world.get(entity, Drift).x), [1, 2]);
});
