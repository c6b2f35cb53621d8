// Moves 100,000 entities, each with two class instances, using each library's usual idiom.
import { Schedules, type World } from "@basalt/core";
import * as miniplex from "miniplex";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const COUNT = 100_000;
const DT = 1 / 60;

// Fields that start as numbers are updated in place. One that starts undefined, as a constructor's
// parameter property does, allocates on each write, and that cost would hide both libraries'.
class Position {
  x = 0.5;
  y = 0.25;
  z = 0.25;
}

class Velocity {
  x = 1.5;
  y = 2.25;
  z = 2.25;
}

const total = ({ x, y, z }: Position): number => x + y + z;

function basalt(): BenchCase {
  function move(world: World): void {
    world.query(Position, Velocity).each((_, position, velocity) => {
      position.x += velocity.x * DT;
      position.y += velocity.y * DT;
      position.z += velocity.z * DT;
    });
  }
  const game = warmGame([(game) => game.addSystem(Schedules.fixedUpdate, move)]);
  const { world } = game;
  const entities = world.spawnMany(COUNT, () => [new Position(), new Velocity()]);
  return {
    run: () => game.step(),
    checksum: () => sum(entities.map((entity) => total(world.get(entity, Position)))),
  };
}

function mini(): BenchCase {
  const world = new miniplex.World<{ position: Position; velocity: Velocity }>();
  const movers = world.with("position", "velocity");
  for (let index = 0; index < COUNT; index++) {
    world.add({ position: new Position(), velocity: new Velocity() });
  }
  return {
    run() {
      for (const { position, velocity } of movers) {
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
        position.z += velocity.z * DT;
      }
    },
    checksum: () => sum(world.entities.map(({ position }) => total(position))),
  };
}

compare("each over 100k class components", (runs) => COUNT * (1 + runs * 6 * DT), {
  basalt: basalt(),
  miniplex: mini(),
});
