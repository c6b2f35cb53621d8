import { assert, assertEquals, assertFalse, assertNotEquals } from "@std/assert";
import { assertRefused, emptyWorld } from "../../fixtures_test.ts";
import { isTransient, MAX_TRANSIENT_ENTITIES, NO_ENTITY, rowOf } from "../../mod.ts";
import { EntityTable, LAST_GENERATION } from "./entity_table.ts";

Deno.test("a spawn takes the lowest free slot, whatever order they were freed in", () => {
  const world = emptyWorld();
  const entities = world.spawnMany(3000, () => []);
  for (const row of [1024, 31, 2999, 32, 5]) world.despawn(entities[row]);
  assertEquals<number[]>(world.spawnMany(6, () => []).map(rowOf), [5, 31, 32, 1024, 2999, 3000]);
});

Deno.test("NO_ENTITY is never alive", () => {
  const world = emptyWorld();
  assertFalse(world.isAlive(NO_ENTITY));
  assertNotEquals(world.spawn(), NO_ENTITY);
  assertFalse(world.isAlive(NO_ENTITY));
});

Deno.test("simulation and transient entities never share a row", () => {
  const world = emptyWorld();
  const simulated = world.spawnMany(20_000, () => []);
  const transient = world.spawnMany(3000, () => [], { transient: true });
  assertFalse(simulated.some(isTransient));
  assert(transient.every((entity) => isTransient(entity) && isTransient(rowOf(entity))));
  assertEquals(new Set([...simulated, ...transient].map(rowOf)).size, 23_000);
});

Deno.test("transient entities have a limit of their own", () => {
  const world = emptyWorld();
  assertRefused(
    () => world.spawnMany(MAX_TRANSIENT_ENTITIES + 1, () => [], { transient: true }),
    `the limit of ${MAX_TRANSIENT_ENTITIES} transient entities`,
  );
  assertEquals(world.query().count(), 0);
});

Deno.test("a slot whose generations have run out is retired", () => {
  const table = new EntityTable();
  const spawn = () => table.at(table.claim(table.simulation));
  const first = spawn();
  table.release(0);
  // Winds the slot on to its last generation but one, which spawns would take minutes to reach.
  table.slots[0] *= LAST_GENERATION - 1;
  const last = spawn();
  assertEquals([rowOf(last), Number.isSafeInteger(last), table.isAlive(last)], [0, true, true]);
  table.release(0);
  assertEquals<number>(rowOf(spawn()), 1);
  assertEquals([table.isAlive(first), table.isAlive(last)], [false, false]);
});
