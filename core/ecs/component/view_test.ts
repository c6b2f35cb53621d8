import { assertEquals, assertStringIncludes } from "@std/assert";
import { assertRefused, Crate, Drift, emptyWorld, testRefusals } from "../../fixtures_test.ts";
import { rowOf, type ValueOf } from "../../mod.ts";

Deno.test("a view reads and writes its column, and a copy does neither", () => {
  const world = emptyWorld();
  const entity = world.spawn([Drift({ x: 1 })]);
  const view = world.get(entity, Drift);
  const copy = world.copy(entity, Drift);
  view.x += 1;
  world.columns(Drift).z[rowOf(entity)] = 5;
  assertEquals(copy, { x: 1, z: 0 });
  copy.x = 9;
  assertEquals([world.columns(Drift).x[rowOf(entity)], view.z], [2, 5]);
  assertEquals(view.y, undefined);
});

Deno.test("views of two entities can be held at once, inside an each too", () => {
  const world = emptyWorld();
  const entities = world.spawnMany(2, (index) => [Drift({ x: index + 1 })]);
  const [a, b] = entities.map((entity) => world.get(entity, Drift));
  const sums: number[] = [];
  world.query(Drift).each((_, outer) =>
    world.query(Drift).each((_, inner) => sums.push(10 * outer.x + inner.x))
  );
  assertEquals([a.x, b.x, sums], [1, 2, [11, 12, 21, 22]]);
});

Deno.test("a kept view follows its entity when the columns grow", () => {
  const world = emptyWorld();
  const entity = world.spawn([Crate]);
  const drift = world.get(entity, Drift);
  const crate = world.get(entity, Crate);
  world.spawnMany(5000, () => [Crate]);
  drift.x = 1;
  crate.kilos = 2;
  assertEquals(world.copy(entity, Crate), { x: 1, z: 0, kilos: 2 });
});

Deno.test("a kept view never touches its slot's next entity", () => {
  const world = emptyWorld();
  const entity = world.spawn([Drift]);
  const view = world.get(entity, Drift);
  world.despawn(entity);
  const message = "Cannot use a view of entity 0v1: it was despawned";
  assertRefused(() => view.x, message);
  const next = world.spawn([Drift({ x: 1 })]);
  assertRefused(() => view.x = 9, message);
  assertEquals(world.get(next, Drift).x, 1);
});

Deno.test("a view prints as its fields", () => {
  const world = emptyWorld();
  const view = world.get(world.spawn([Drift({ x: 1 })]), Drift);
  assertStringIncludes(Deno.inspect(view), "{ x: 1, z: 0 }");
});

testRefusals({
  "a view that was kept from an each": [(world) => {
    const kept: ValueOf<typeof Drift>[] = [];
    world.spawn([Drift]);
    world.query(Drift).each((_, view) => kept.push(view));
    kept[0].x = 1;
  }, "Cannot use a view after its each has returned"],
  "a view in place of a part's fields": [
    (world) => Drift({ ...world.get(world.spawn([Drift]), Drift) }),
    "Cannot make Drift: a view is not a plain object. Pass world.copy(entity, type)",
  ],
});
