// Writes 1% of 100,000 positions, and then visits those that changed. Each run writes other ones.
import { columns, Schedules, type World } from "@basalt/core";
import * as koota from "koota";
import { type BenchCase, compare, warmGame } from "./harness.ts";

const COUNT = 100_000;
const STRIDE = 100;

function basalt(): BenchCase {
  const Position = columns("Position", { x: "f64", y: "f64", z: "f64" });
  let runs = 0;
  let total = 0;
  function write(world: World): void {
    runs++;
    for (let index = runs % STRIDE; index < COUNT; index += STRIDE) {
      const position = world.get(entities[index], Position);
      position.x = position.y = position.z = runs;
    }
  }
  function read(world: World): void {
    world.query(Position).changed(Position).each((_, position) => {
      total += position.x + position.y + position.z;
    });
  }
  const game = warmGame([(game) => {
    game.track(Position)
      .addSystem(Schedules.fixedUpdate, write, { runIf: (world) => world.tick > 1 })
      .addSystem(Schedules.fixedUpdate, read);
  }]);
  const entities = game.world.spawnMany(COUNT, () => [Position]);
  game.step();
  return { run: () => game.step(), checksum: () => total };
}

/** `set` marks the change. `readEach` writes nothing back, so it is the quickest way to visit. */
function koo(): BenchCase {
  const Position = koota.trait({ x: 0, y: 0, z: 0 });
  const Changed = koota.createChanged();
  const world = koota.createWorld();
  const entities = Array.from({ length: COUNT }, () => world.spawn(Position));
  const changedPositions = koota.createQuery(Changed(Position));
  let runs = 0;
  let total = 0;
  world.query(changedPositions);
  return {
    run() {
      runs++;
      for (let index = runs % STRIDE; index < COUNT; index += STRIDE) {
        entities[index].set(Position, { x: runs, y: runs, z: runs });
      }
      world.query(changedPositions).readEach(([position]) => {
        total += position.x + position.y + position.z;
      });
    },
    checksum: () => total,
  };
}

compare("changed, 1% of 100k written", (runs) => 3 * COUNT / STRIDE * runs * (runs + 1) / 2, {
  basalt: basalt(),
  koota: koo(),
});
