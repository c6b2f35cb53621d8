/** Plays a random game, and compares each of its queries with a test of every entity. */
import { type Entity, GameRandom, Schedules, tag, type Vec3, type World } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { type SpatialFilter, SpatialIndex, Transform, Velocity, worldPoseOf } from "../mod.ts";
import { bootTestBed, Hidden, Player, Zombie } from "./fixtures_test.ts";

const Probe = tag("Probe");

type Layout = (random: GameRandom) => Vec3;

function cube(random: GameRandom, size: number, offset = 0): Vec3 {
  const coordinate = () => offset + random.range(-size, size);
  return [coordinate(), coordinate(), coordinate()];
}

const EXTREMES = [0, -0, 1e-200, -1e-200, 1e-160, 1, 1e160, -1e200, 1e308, -1e308, NaN, Infinity];

export const LAYOUTS: Record<string, Layout> = {
  "a flat field": (random) => cube(random, 60).with(1, 0) as Vec3,
  "a cloud": (random) => cube(random, 25),
  "a lattice, with ties": (random) => cube(random, 5).map(Math.round) as Vec3,
  "a line": (random) => [0, 0, random.range(-900, 900)],
  "one spot": () => [3, -1, 7],
  "a pile in a field": (random) => random.chance(0.3) ? [0, 0, 0] : cube(random, 30),
  "far from the origin": (random) => cube(random, 30, -3e9),
  "across 2^31 cells": (random) => cube(random, 12, 2147483648),
  "where whole numbers run out": (random) => cube(random, 40, 3e16),
  "distant clusters": (random) => cube(random, 6, random.pick([0, 0, 5e3, -1e7, 1e12])),
  "dust": (random) => cube(random, 0.004),
  "extremes": (random) =>
    cube(random, 9).map((value) => random.chance(0.5) ? random.pick(EXTREMES) : value) as Vec3,
};

const SIZES = [0, 1e-170, 0.001, 1, 1, 2, 3, 5, 8, 20, 300, 1e9, 1e200, Infinity];

const FILTERS: readonly SpatialFilter[] = [
  {},
  {},
  { having: [Zombie] },
  { having: [Player] },
  { having: [Hidden] },
  { without: [Hidden] },
  { without: [Zombie] },
  { having: [Zombie], without: [Hidden] },
  { having: [Zombie, Hidden] },
  { having: [Hidden, Zombie] },
  { having: [Player, Zombie] },
  { having: [Player], without: [Zombie] },
  { having: [Player], without: [Hidden] },
  { having: [Velocity] },
];

type Places = readonly (readonly [Entity, Vec3])[];

function placesOf(world: World): Places {
  return world.query(Transform).simulated().entities().map((entity) => {
    const { x, y, z } = worldPoseOf(world, entity);
    return [entity, [x, y, z] as Vec3] as const;
  }).filter(([, place]) => place.every(Number.isFinite));
}

function allowed(world: World, places: Places, filter: SpatialFilter): Places {
  const { having = [], without = [], exclude } = filter;
  return places.filter(([entity]) =>
    world.isAlive(entity) && entity !== exclude && world.has(entity, Transform) &&
    having.every((type) => world.has(entity, type)) &&
    !without.some((type) => world.has(entity, type))
  );
}

function squaredDistance(one: Vec3, other: Vec3): number {
  const dx = one[0] - other[0], dy = one[1] - other[1], dz = one[2] - other[2];
  return dx * dx + dy * dy + dz * dz;
}

export interface Play {
  readonly layout: string;
  readonly seed: number;
  readonly count: number;
  readonly steps: number;
  /** How many times each system that asks makes each kind of query. */
  readonly queries: number;
}

export function playAgainstBruteForce({ layout, seed, count, steps, queries }: Play): void {
  const random = new GameRandom(seed);
  const place = LAYOUTS[layout];
  let refreshed: Places = [];
  let foundCount = 0;

  function spawn(world: World): void {
    const [x, y, z] = place(random);
    const entity = world.spawn([Transform({ x, y, z })]);
    if (random.chance(0.7)) world.add(entity, Zombie);
    if (random.chance(0.35)) world.add(entity, Hidden);
    if (random.chance(0.2)) world.add(entity, Player);
    if (random.chance(0.1)) world.add(entity, Velocity({ vx: 60 }));
    if (!random.chance(0.05)) return;
    const arm = world.spawn([Transform.from({ yaw: 1, scale: 2 })], { parent: entity });
    world.spawn([Transform({ x: 1 }), Player], { parent: arm });
  }

  function churn(world: World): void {
    for (const entity of world.query(Transform).entities()) {
      if (!random.chance(0.1)) continue;
      const [x, y, z] = place(random);
      random.pick([
        () => world.despawn(entity),
        () => spawn(world),
        () => world.add(entity, Hidden),
        () => world.remove(entity, Zombie),
        () => world.remove(entity, Transform),
        () => Object.assign(world.get(entity, Transform), { x, y, z }),
      ])();
    }
  }

  function ask(world: World, places: Places, times: number): void {
    const index = world.resource(SpatialIndex);
    let size = 0;
    let shared: SpatialFilter = {};
    for (let query = 0; query < times; query++) {
      // Runs of like queries make the index build grids, and the changes make it replace them.
      if (query % 10 === 0) [size, shared] = [random.pick(SIZES), random.pick(FILTERS)];
      const [asker, askerPlace] = random.pick(places);
      const elsewhere = place(random).map((value) => Number.isFinite(value) ? value : 0) as Vec3;
      const center = random.pick([askerPlace, askerPlace, elsewhere, cube(random, 200)]);
      const filter = random.chance(0.5) ? { ...shared, exclude: asker } : shared;
      const candidates = allowed(world, places, filter);
      const message = `${layout}, seed ${seed}, tick ${world.tick}: ${size} from ${center}`;

      const inSphere = candidates.filter(([, at]) => squaredDistance(at, center) <= size * size);
      assertEquals(index.within(center, size, filter), inSphere.map(([entity]) => entity), message);
      const nearest = inSphere.reduce<Places[number] | undefined>(
        (best, next) =>
          best && squaredDistance(best[1], center) <= squaredDistance(next[1], center)
            ? best
            : next,
        undefined,
      );
      assertEquals(index.nearest(center, size, filter), nearest?.[0], message);

      const halves = [size, random.pick([size, 0, Infinity]), size / 2];
      const min = center.map((value, axis) => value - halves[axis]) as Vec3;
      const max = center.map((value, axis) => value + halves[axis]) as Vec3;
      const inBox = candidates.filter(([, at]) =>
        at.every((value, axis) => value >= min[axis] && value <= max[axis])
      );
      assertEquals(index.withinBox(min, max, filter), inBox.map(([entity]) => entity), message);
      foundCount += inSphere.length + inBox.length;
    }
  }

  const askInStep = (world: World) => ask(world, refreshed, queries);
  using bed = bootTestBed((game) => {
    game.addSystem(Schedules.postPhysics, askInStep)
      .addSystem(Schedules.update, (world) => ask(world, placesOf(world), queries))
      .observe(Probe, { onAdd: (world) => ask(world, refreshed, 10) });
  });
  for (let spawned = 0; spawned < count; spawned++) spawn(bed.world);
  for (let step = 0; step < steps; step++) {
    refreshed = placesOf(bed.world);
    bed.step(churn, churn, (world) => {
      askInStep(world);
      churn(world);
      if (random.chance(0.3)) {
        bed.index.refresh();
        refreshed = placesOf(world);
      }
      askInStep(world);
      world.spawn([Probe]);
    });
    ask(bed.world, placesOf(bed.world), 10);
    if (random.chance(0.3)) bed.game.restore(bed.game.snapshot());
  }
  assert(foundCount > count);
}
