// Each run adds a velocity to 10,000 entities, counts them with a query, and removes it again.
import { columns, Schedules, type World } from "@basalt/core";
import * as bitecs from "bitecs";
import * as koota from "koota";
import * as miniplex from "miniplex";
import { type BenchCase, compare, warmGame } from "./harness.ts";

const COUNT = 10_000;

function basalt(): BenchCase {
  const Position = columns("Position", { x: "f64", y: "f64", z: "f64" });
  const Velocity = columns("Velocity", { x: "f64", y: "f64", z: "f64" });
  let seen = 0;
  function add(world: World): void {
    for (let index = 0; index < COUNT; index++) {
      world.add(entities[index], Velocity({ x: index, y: 2, z: 3 }));
    }
  }
  function remove(world: World): void {
    seen += world.query(Position, Velocity).count() + world.get(entities[COUNT - 1], Velocity).x;
    for (let index = 0; index < COUNT; index++) world.remove(entities[index], Velocity);
  }
  const game = warmGame([
    (game) => game.addSystem(Schedules.fixedUpdate, add).addSystem(Schedules.fixedUpdate, remove),
  ]);
  const entities = game.world.spawnMany(COUNT, () => [Position]);
  return { run: () => game.step(), checksum: () => seen + game.world.query(Velocity).count() };
}

function bit(): BenchCase {
  const array = (): Float64Array => new Float64Array(COUNT + 1);
  const Position = { x: array(), y: array(), z: array() };
  const Velocity = { x: array(), y: array(), z: array() };
  const world = bitecs.createWorld();
  const entities = Array.from({ length: COUNT }, () => bitecs.addEntity(world, Position));
  let seen = 0;
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        const entity = entities[index];
        bitecs.addComponent(world, entity, Velocity);
        Velocity.x[entity] = index;
        Velocity.y[entity] = 2;
        Velocity.z[entity] = 3;
      }
      seen += bitecs.query(world, [Position, Velocity]).length + Velocity.x[entities[COUNT - 1]];
      for (let index = 0; index < COUNT; index++) {
        bitecs.removeComponent(world, entities[index], Velocity);
      }
    },
    checksum: () => seen + bitecs.query(world, [Velocity]).length,
  };
}

function koo(): BenchCase {
  const Position = koota.trait({ x: 0, y: 0, z: 0 });
  const Velocity = koota.trait({ x: 0, y: 0, z: 0 });
  const world = koota.createWorld();
  const movers = koota.createQuery(Position, Velocity);
  const entities = Array.from({ length: COUNT }, () => world.spawn(Position));
  let seen = 0;
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        entities[index].add(Velocity({ x: index, y: 2, z: 3 }));
      }
      seen += world.query(movers).length + entities[COUNT - 1].get(Velocity)!.x;
      for (let index = 0; index < COUNT; index++) entities[index].remove(Velocity);
    },
    checksum: () => seen + world.query(Velocity).length,
  };
}

function mini(): BenchCase {
  type Vector = { x: number; y: number; z: number };
  type Mover = { position: Vector; velocity?: Vector };
  const world = new miniplex.World<Mover>();
  const movers = world.with("position", "velocity");
  const entities = Array.from(
    { length: COUNT },
    (): Mover => world.add({ position: { x: 0, y: 0, z: 0 } }),
  );
  let seen = 0;
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        world.addComponent(entities[index], "velocity", { x: index, y: 2, z: 3 });
      }
      seen += movers.size + entities[COUNT - 1].velocity!.x;
      for (let index = 0; index < COUNT; index++) {
        world.removeComponent(entities[index], "velocity");
      }
    },
    checksum: () => seen + movers.size,
  };
}

compare("add and remove on 10k", (runs) => runs * (2 * COUNT - 1), {
  basalt: basalt(),
  bitecs: bit(),
  koota: koo(),
  miniplex: mini(),
});
