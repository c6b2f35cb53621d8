// Each run moves 100,000 entities by their velocities, refreshes the index, and lets 1,000 of them
// ask for their neighbours within 8 m, of which each has about 20. They are scattered over a square
// kilometre, so their order does not help.
//
// Basalt's time is a whole `game.step()`, with one system that asks. Its queries are in three
// dimensions, filter by component, and give entities in row order. kdbush is two-dimensional, has no
// filter and gives indexes in any order. It is static, so it is built again in each run, as its README
// advises, with its default node size and 64-bit coordinates.
//
// The second group has no peer. In it every one of 10,000 zombies looks for the nearest of 1,000
// villagers, and "scan" is the loop over columns that a game would otherwise write.
import {
  type Bundle,
  type Entity,
  type Feature,
  type GameBuilder,
  GameRandom,
  NO_ROW,
  rowOf,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import {
  installMovement,
  installSpatialIndex,
  SpatialIndex,
  Transform,
  Velocity,
} from "@basalt/scene";
import KDBush from "kdbush";
import { type BenchCase, compare, warmGame } from "./harness.ts";

const COUNT = 100_000;
const ASKER_EVERY = 100;
const RADIUS = 8;
const HALF_FIELD = 500;
const DT = 1 / 60;

const Zombie = tag("Zombie");
const Villager = tag("Villager");
const Asker = tag("Asker");

const random = new GameRandom(17);
const MOVERS = Array.from({ length: COUNT }, () => ({
  x: random.range(-HALF_FIELD, HALF_FIELD),
  z: random.range(-HALF_FIELD, HALF_FIELD),
  vx: random.range(-1, 1),
  vz: random.range(-1, 1),
}));

/** Tests every pair. The checksum weights each asker's count of neighbours by its number, from 1. */
function expectedWithin(runs: number): number {
  const x = Float64Array.from(MOVERS, (mover) => mover.x);
  const z = Float64Array.from(MOVERS, (mover) => mover.z);
  let total = 0;
  for (let run = 0; run < runs; run++) {
    for (let asker = 0; asker < COUNT; asker += ASKER_EVERY) {
      for (let other = 0; other < COUNT; other++) {
        const dx = x[other] - x[asker], dz = z[other] - z[asker];
        if (dx * dx + dz * dz <= RADIUS * RADIUS) total += asker / ASKER_EVERY + 1;
      }
    }
    MOVERS.forEach(({ vx, vz }, index) => {
      x[index] += vx * DT;
      z[index] += vz * DT;
    });
  }
  return total;
}

/** Spawns the first `count` movers. */
function spawnMovers(world: World, count: number, tagsOf: (index: number) => Bundle): void {
  world.spawnMany(count, (index) => {
    const { x, z, vx, vz } = MOVERS[index];
    return [Transform({ x, z }), Velocity({ vx, vz }), tagsOf(index)];
  });
}

function basaltWithin(): BenchCase {
  let total = 0;
  function findNeighbours(world: World): void {
    const index = world.resource(SpatialIndex);
    let asked = 0;
    world.query(Transform).having(Asker).each((_entity, at) => {
      total += ++asked * index.within(at, RADIUS, { having: [Zombie] }).length;
    });
  }
  const install = (game: GameBuilder) => game.addSystem(Schedules.fixedUpdate, findNeighbours);
  const game = warmGame([installMovement(), installSpatialIndex(), install]);
  const tagsOf = (index: number) => index % ASKER_EVERY === 0 ? [Zombie, Asker] : [Zombie];
  spawnMovers(game.world, COUNT, tagsOf);
  return { run: () => game.step(), checksum: () => total };
}

function kdbushWithin(): BenchCase {
  const [x, z, vx, vz] = (["x", "z", "vx", "vz"] as const).map((field) =>
    Float64Array.from(MOVERS, (mover) => mover[field])
  );
  let total = 0;
  return {
    run() {
      const index = new KDBush(COUNT);
      for (let item = 0; item < COUNT; item++) index.add(x[item], z[item]);
      index.finish();
      for (let asker = 0; asker < COUNT; asker += ASKER_EVERY) {
        total += (asker / ASKER_EVERY + 1) * index.within(x[asker], z[asker], RADIUS).length;
      }
      for (let item = 0; item < COUNT; item++) {
        x[item] += vx[item] * DT;
        z[item] += vz[item] * DT;
      }
    },
    checksum: () => total,
  };
}

compare("refresh 100k, then 1000 radius queries", expectedWithin, {
  basalt: basaltWithin(),
  kdbush: kdbushWithin(),
});

const TOWN_COUNT = 11_000;
const SIGHT = 100;

type FindNearest = (world: World, at: { x: number; y: number; z: number }) => Entity | undefined;

function scanForVillager(world: World, { x, y, z }: Parameters<FindNearest>[1]) {
  const at = world.columns(Transform);
  let nearest = NO_ROW;
  let least = SIGHT * SIGHT;
  for (const row of world.query(Villager, Transform).rows()) {
    const dx = at.x[row] - x, dy = at.y[row] - y, dz = at.z[row] - z;
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared >= least) continue;
    nearest = row;
    least = squared;
  }
  return nearest === NO_ROW ? undefined : world.entityAt(nearest);
}

function town(features: readonly Feature[], findVillager: FindNearest): BenchCase {
  let total = 0;
  function hunt(world: World): void {
    world.query(Transform).having(Zombie).each((_entity, at) => {
      const villager = findVillager(world, at);
      if (villager !== undefined) total += rowOf(villager);
    });
  }
  const install = (game: GameBuilder) => game.addSystem(Schedules.fixedUpdate, hunt);
  const game = warmGame([installMovement(), ...features, install]);
  const tagsOf = (index: number) => [index % 11 === 0 ? Villager : Zombie];
  spawnMovers(game.world, TOWN_COUNT, tagsOf);
  return { run: () => game.step(), checksum: () => total };
}

function expectedNearest(runs: number): number {
  const { run, checksum } = town([], scanForVillager);
  for (let done = 0; done < runs; done++) run();
  return checksum();
}

compare("10k find the nearest of 1000", expectedNearest, {
  basalt: town(
    [installSpatialIndex()],
    (world, at) => world.resource(SpatialIndex).nearest(at, SIGHT, { having: [Villager] }),
  ),
  scan: town([], scanForVillager),
});
