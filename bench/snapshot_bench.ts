// Each run takes a snapshot, corrupts one value, and restores the snapshot. The checksum shows that
// every value was restored.
import { columns, type Game, type Part, rowOf, Schedules } from "@basalt/core";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const Position = columns("Position", { x: "f64", y: "f64", z: "f64" });
const Velocity = columns("Velocity", { vx: "f64", vy: "f64", vz: "f64" });

class Unit {
  health = 99.5;
  team = "red";
  alert = false;
  constructor(public id: number) {}
}

function gameOf(count: number, partsFor: (index: number) => Part[]): Game {
  const game = warmGame([(game) => {
    game.register({ Unit }).addSystem(
      Schedules.startup,
      (world) => world.spawnMany(count, partsFor),
    );
  }]);
  game.step(32);
  return game;
}

function rollBack(game: Game, corrupt: () => void): () => void {
  return () => {
    const snapshot = game.snapshot();
    corrupt();
    game.restore(snapshot);
  };
}

function basaltColumns(count: number): BenchCase {
  const game = gameOf(count, (x) => [Position({ x }), Velocity]);
  const { world } = game;
  const row = rowOf(world.query(Position).first()!);
  return {
    run: rollBack(game, () => world.columns(Position).x[row] = -1),
    checksum: () => sum(world.query(Position).rows().map((row) => world.columns(Position).x[row])),
  };
}

/** The same six columns, copied out to new arrays and back. */
function byteCopy(count: number): BenchCase {
  const arrays = Array.from({ length: 6 }, () => Float64Array.from({ length: count }, (_, x) => x));
  return {
    run() {
      const copies = arrays.map((array) => array.slice());
      arrays[0][0] = -1;
      copies.forEach((copy, index) => arrays[index].set(copy));
    },
    checksum: () => sum(arrays[0]),
  };
}

function basaltClasses(count: number): BenchCase {
  const game = gameOf(count, (id) => [new Unit(id)]);
  const { world } = game;
  const first = world.query(Unit).first()!;
  return {
    run: rollBack(game, () => world.get(first, Unit).id = -1),
    checksum: () => sum(world.query(Unit).entities().map((unit) => world.get(unit, Unit).id)),
  };
}

/**
 * Clones only once. A snapshot that can be restored twice would need two clones, and cloning loses
 * the class.
 */
function clone(count: number): BenchCase {
  let units = Array.from({ length: count }, (_, id) => new Unit(id));
  return {
    run() {
      const copies = structuredClone(units);
      units[0].id = -1;
      units = copies;
    },
    checksum: () => sum(units.map(({ id }) => id)),
  };
}

// Warm up, because this code is fully optimised in a game that rolls back in every frame.
const warmUp = rollBack(gameOf(100, (id) => [Position, new Unit(id)]), () => {});
for (let run = 0; run < 10_000; run++) warmUp();

for (const count of [10_000, 100_000]) {
  const expected = (): number => count * (count - 1) / 2;
  compare(`roll back ${count / 1000}k column entities`, expected, {
    basalt: basaltColumns(count),
    "byte copy": byteCopy(count),
  });
  compare(`roll back ${count / 1000}k class components`, expected, {
    basalt: basaltClasses(count),
    structuredClone: clone(count),
  });
}
