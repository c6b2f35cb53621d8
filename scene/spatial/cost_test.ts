/** Counts the work of queries in layouts that defeat a grid, and compares it with a loop over the matches. */
import { type Entity, type GameRandom, tag, type Vec3, type World } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { type SpatialFilter, Transform } from "../mod.ts";
import { bootTestBed, ORIGIN, Player, Zombie } from "./fixtures_test.ts";
import { Candidates } from "./hash_grid.ts";
import { PointList } from "./point_list.ts";
import { sortIndexes } from "./sort_indexes.ts";

const COUNT = 1000;
const QUERIES = 100;

type Layout = (random: GameRandom, index: number) => Vec3;

const field: Layout = (random) => [random.range(0, 100), 0, random.range(0, 100)];
const farField: Layout = (random) => [random.range(300, 400), 0, random.range(0, 100)];

function assertLess(actual: number, limit: number): void {
  assert(actual < limit, `${actual} is not less than ${limit}`);
}

function spawnArmy(world: World, count: number, type: object, layout: Layout): Entity[] {
  return world.spawnMany(count, (index) => {
    const [x, y, z] = layout(world.random, index);
    return [type, Transform({ x, y, z })];
  });
}

/** How often `job` calls a method. */
function countCalls<T extends object>(owner: T, method: keyof T, job: () => void): number {
  const original = owner[method] as (...values: unknown[]) => unknown;
  let calls = 0;
  owner[method] = function (this: unknown, ...values: unknown[]) {
    calls++;
    return original.apply(this, values);
  } as T[keyof T];
  try {
    job();
  } finally {
    owner[method] = original as T[keyof T];
  }
  return calls;
}

/** How many entities an average `nearest` looks at closely, which is the slow part of a search. */
function examinedPerQuery(zombies: Layout, filter: SpatialFilter, isInObserver = false): number {
  const Probe = tag("Probe");
  let calls = 0;
  function ask(): void {
    calls = countCalls(PointList.prototype, "entityAt", () => {
      for (let query = 0; query < QUERIES; query++) {
        bed.index.nearest([0, 0, query], Infinity, filter);
      }
    });
  }
  using bed = bootTestBed((game) => game.observe(Probe, { onAdd: ask }));
  spawnArmy(bed.world, COUNT - 50, Player, field);
  spawnArmy(bed.world, COUNT, Zombie, zombies);
  bed.step((world) => isInObserver ? world.spawn([Probe]) : ask());
  assertLess(0, calls);
  return calls / QUERIES;
}

Deno.test("looking for a distant army that is the larger one does not examine one's own", () => {
  for (const filter of [{ having: [Zombie] }, { without: [Player] }]) {
    assertLess(examinedPerQuery(farField, filter), COUNT / 20);
    assertLess(examinedPerQuery(farField, filter, true), COUNT / 2);
  }
});

Deno.test("a scan examines few entities, even if each is nearer than the last", () => {
  const closingIn: Layout = (_, index) => [(index % 2 === 0 ? 1 : -1) * (1e6 - index), 0, 0];
  assertLess(examinedPerQuery(closingIn, { having: [Zombie] }, true), COUNT / 2);
  assertLess(examinedPerQuery(closingIn, { having: [Zombie] }), COUNT / 8);
});

Deno.test("nearest stops widening its search across a void, and scans", () => {
  using bed = bootTestBed();
  spawnArmy(bed.world, 300, Zombie, (random, index) => {
    const corner = index % 2 === 0 ? 1e6 : -1e6;
    return [corner + random.range(0, 0.01), 0, corner + random.range(0, 0.01)];
  });
  bed.step((_, index) => {
    const lists = countCalls(Candidates.prototype, "reset", () => {
      for (let query = 0; query < QUERIES; query++) index.nearest(ORIGIN, Infinity);
    });
    assertLess(lists / QUERIES, 8);
  });
});

Deno.test("twenty teams that ask in turn each select their points once", () => {
  const teams = Array.from({ length: 20 }, (_, team) => tag(`Team${team}`));
  using bed = bootTestBed();
  for (const team of teams) spawnArmy(bed.world, 10, team, field);
  bed.step((_, index) => {
    const selections = countCalls(PointList.prototype, "select", () => {
      for (const team of [...teams, ...teams]) index.nearest(ORIGIN, 50, { having: [team] });
    });
    assertEquals(selections, teams.length);
  });
});

Deno.test("a long exclude list is not searched for each entity", () => {
  using bed = bootTestBed();
  const exclude = spawnArmy(bed.world, COUNT, Zombie, field).slice(1);
  bed.step((_, index) => {
    const ask = () => assertEquals(index.within(ORIGIN, Infinity, { exclude }).length, 1);
    assertLess(countCalls(exclude, "includes", ask), 10);
  });
});

Deno.test("each way of sorting indexes drops repeats, and leaves nothing for the next", () => {
  for (const [count, limit] of [[0, 0], [20, 1e5], [90, 1e5], [90, 64], [900, 2000], [90, 2000]]) {
    const given = Array.from({ length: count }, (_, at) => (at >> 1) * 7919 % limit);
    const indexes = Int32Array.from([...given, 1]);
    const kept = indexes.subarray(0, sortIndexes(indexes, count, limit));
    assertEquals([...kept], [...new Set(given)].sort((a, b) => a - b));
  }
});
