import { assertEquals } from "@std/assert";
import { emptyWorld, Enemy, Stunned } from "../../fixtures_test.ts";
import type { Query } from "../../mod.ts";

function spansOf(query: Query): number[][] {
  const spans: number[][] = [];
  query.spans((start, end) => spans.push([start, end]));
  return spans;
}

Deno.test("spans are whole runs, across words and blocks", () => {
  const runs = [[0, 1], [30, 32], [33, 64], [95, 97], [1000, 3000], [4095, 4096]];
  const world = emptyWorld();
  world.spawnMany(5000, (row) => runs.some(([a, b]) => row >= a && row < b) ? [Enemy] : []);
  assertEquals(spansOf(world.query(Enemy)), runs);
  assertEquals(spansOf(world.query().without(Enemy)).flat(), [...runs.flat().slice(1), 5000]);
  assertEquals(world.query(Enemy).count(), 2037);
});

Deno.test("every other row makes a span each", () => {
  const world = emptyWorld();
  const odd = world.spawnMany(2000, (row) => [Enemy, row % 2 ? [] : Stunned])
    .flatMap((_, row) => row % 2 ? [row] : []);
  const query = world.query(Enemy).without(Stunned);
  assertEquals(spansOf(query), odd.map((row) => [row, row + 1]));
  assertEquals(query.rows().map(Number), odd);
});

Deno.test("a span of simulation rows stops short of the transient rows beside it", () => {
  const world = emptyWorld();
  world.spawnMany(7170, () => [Enemy]);
  world.spawnMany(2, () => [Enemy], { transient: true });
  assertEquals(spansOf(world.query(Enemy).simulated()), [[0, 7168], [8192, 8194]]);
  assertEquals(spansOf(world.query(Enemy).transient()), [[7168, 7170]]);
});
