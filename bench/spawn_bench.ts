// Each run spawns 10,000 entities with a position and a velocity, counts them by a query, and
// despawns them. Counting makes every library bring its query up to date.
import { columns, type Entity, Schedules, type World } from "@basalt/core";
import * as bitecs from "bitecs";
import * as koota from "koota";
import * as miniplex from "miniplex";
import { type BenchCase, compare, warmGame } from "./harness.ts";

const COUNT = 10_000;

function basalt(): BenchCase {
  const Position = columns("Position", { x: "f64", y: "f64", z: "f64" });
  const Velocity = columns("Velocity", { x: "f64", y: "f64", z: "f64" });
  const spawned: Entity[] = [];
  let seen = 0;
  function spawn(world: World): void {
    for (let index = 0; index < COUNT; index++) {
      spawned[index] = world.spawn([
        Position({ x: index, y: 0, z: 0 }),
        Velocity({ x: 1, y: 2, z: 3 }),
      ]);
    }
  }
  function despawn(world: World): void {
    seen += world.query(Position, Velocity).count() + world.get(spawned[COUNT - 1], Position).x;
    for (let index = 0; index < COUNT; index++) world.despawn(spawned[index]);
  }
  const game = warmGame([
    (game) =>
      game.addSystem(Schedules.fixedUpdate, spawn).addSystem(Schedules.fixedUpdate, despawn),
  ]);
  return { run: () => game.step(), checksum: () => seen + game.world.query(Position).count() };
}

function bit(): BenchCase {
  const array = (): Float64Array => new Float64Array(COUNT + 1);
  const Position = { x: array(), y: array(), z: array() };
  const Velocity = { x: array(), y: array(), z: array() };
  const world = bitecs.createWorld();
  const spawned: number[] = [];
  let seen = 0;
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        const entity = spawned[index] = bitecs.addEntity(world);
        bitecs.addComponent(world, entity, Position);
        bitecs.addComponent(world, entity, Velocity);
        Position.x[entity] = index;
        Position.y[entity] = Position.z[entity] = 0;
        Velocity.x[entity] = 1;
        Velocity.y[entity] = 2;
        Velocity.z[entity] = 3;
      }
      seen += bitecs.query(world, [Position, Velocity]).length + Position.x[spawned[COUNT - 1]];
      for (let index = 0; index < COUNT; index++) bitecs.removeEntity(world, spawned[index]);
    },
    checksum: () => seen + bitecs.query(world, [Position]).length,
  };
}

function koo(): BenchCase {
  const Position = koota.trait({ x: 0, y: 0, z: 0 });
  const Velocity = koota.trait({ x: 0, y: 0, z: 0 });
  const world = koota.createWorld();
  const movers = koota.createQuery(Position, Velocity);
  const spawned: koota.Entity[] = [];
  let seen = 0;
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        spawned[index] = world.spawn(
          Position({ x: index, y: 0, z: 0 }),
          Velocity({ x: 1, y: 2, z: 3 }),
        );
      }
      seen += world.query(movers).length + spawned[COUNT - 1].get(Position)!.x;
      for (let index = 0; index < COUNT; index++) spawned[index].destroy();
    },
    checksum: () => seen + world.query(Position).length,
  };
}

function mini(): BenchCase {
  type Mover = Record<"position" | "velocity", { x: number; y: number; z: number }>;
  const world = new miniplex.World<Mover>();
  const movers = world.with("position", "velocity");
  const spawned: Mover[] = [];
  let seen = 0;
  return {
    run() {
      for (let index = 0; index < COUNT; index++) {
        spawned[index] = world.add({
          position: { x: index, y: 0, z: 0 },
          velocity: { x: 1, y: 2, z: 3 },
        });
      }
      seen += movers.size + spawned[COUNT - 1].position.x;
      for (let index = 0; index < COUNT; index++) world.remove(spawned[index]);
    },
    checksum: () => seen + world.size,
  };
}

compare("spawn and despawn 10k", (runs) => runs * (2 * COUNT - 1), {
  basalt: basalt(),
  bitecs: bit(),
  koota: koo(),
  miniplex: mini(),
});
