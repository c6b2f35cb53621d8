/**
 * The "move" and "join" benchmarks. There are 100,000 entities with a position, and those that also
 * have a velocity add it to their position. Module-level arrays optimise best, and they are safe to
 * use because each benchmark file runs in its own isolate.
 *
 * @module
 */
import { type Feature, Schedules, type System, type World } from "@basalt/core";
import { installMovement, Transform, Velocity } from "@basalt/scene";
import * as bitecs from "bitecs";
import * as koota from "koota";
import * as miniplex from "miniplex";
import { type BenchCase, compare, sum, warmGame } from "./harness.ts";

const COUNT = 100_000;
const DT = 1 / 60;

type Moves = (index: number) => boolean;

function moveBySpans(world: World): void {
  const transform = world.columns(Transform);
  const velocity = world.columns(Velocity);
  const dt = world.dt;
  world.query(Transform, Velocity).spans((start, end) => {
    const { x, y, z } = transform;
    const { vx, vy, vz } = velocity;
    for (let row = start; row < end; row++) {
      x[row] += vx[row] * dt;
      y[row] += vy[row] * dt;
      z[row] += vz[row] * dt;
    }
  });
}

function moveByRows(world: World): void {
  const { x, y, z } = world.columns(Transform);
  const { vx, vy, vz } = world.columns(Velocity);
  const rows = world.query(Transform, Velocity).rows();
  const dt = world.dt;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    x[row] += vx[row] * dt;
    y[row] += vy[row] * dt;
    z[row] += vz[row] * dt;
  }
}

function moveByEach(world: World): void {
  const dt = world.dt;
  world.query(Transform, Velocity).each((_, transform, velocity) => {
    transform.x += velocity.vx * dt;
    transform.y += velocity.vy * dt;
    transform.z += velocity.vz * dt;
  });
}

function inEachStep(system: System): Feature {
  return (game) => game.addSystem(Schedules.fixedUpdate, system);
}

/** The ways in which a game can do the work. */
const FORMS = {
  each: inEachStep(moveByEach),
  installMovement: installMovement(),
  spans: inEachStep(moveBySpans),
  rows: inEachStep(moveByRows),
};

function basalt(moves: Moves, form: Feature): BenchCase {
  const game = warmGame([form]);
  const { world } = game;
  world.spawnMany(
    COUNT,
    (index) => moves(index) ? [Transform, Velocity({ vx: 1, vy: 2, vz: 3 })] : [Transform],
  );
  return {
    run: () => game.step(),
    checksum() {
      const { x, y, z } = world.columns(Transform);
      return sum(world.query(Transform).rows().map((row) => x[row] + y[row] + z[row]));
    },
  };
}

function vectors(): Record<"x" | "y" | "z", Float64Array> {
  return {
    x: new Float64Array(COUNT + 1),
    y: new Float64Array(COUNT + 1),
    z: new Float64Array(COUNT + 1),
  };
}

const BitPosition = vectors();
const BitVelocity = vectors();

function bit(moves: Moves): BenchCase {
  const world = bitecs.createWorld();
  for (let index = 0; index < COUNT; index++) {
    const entity = bitecs.addEntity(world, BitPosition);
    if (!moves(index)) continue;
    bitecs.addComponent(world, entity, BitVelocity);
    BitVelocity.x[entity] = 1;
    BitVelocity.y[entity] = 2;
    BitVelocity.z[entity] = 3;
  }
  return {
    run() {
      const entities = bitecs.query(world, [BitPosition, BitVelocity]);
      for (let index = 0; index < entities.length; index++) {
        const entity = entities[index];
        BitPosition.x[entity] += BitVelocity.x[entity] * DT;
        BitPosition.y[entity] += BitVelocity.y[entity] * DT;
        BitPosition.z[entity] += BitVelocity.z[entity] * DT;
      }
    },
    checksum: () => sum(Object.values(BitPosition).map(sum)),
  };
}

function koo(moves: Moves): BenchCase {
  const Position = koota.trait({ x: 0, y: 0, z: 0 });
  const Velocity = koota.trait({ x: 0, y: 0, z: 0 });
  const world = koota.createWorld();
  const movers = koota.createQuery(Position, Velocity);
  for (let index = 0; index < COUNT; index++) {
    if (moves(index)) world.spawn(Position, Velocity({ x: 1, y: 2, z: 3 }));
    else world.spawn(Position);
  }
  return {
    run() {
      world.query(movers).useStores(([position, velocity], entities) => {
        const { x, y, z } = position;
        const { x: vx, y: vy, z: vz } = velocity;
        for (let index = 0; index < entities.length; index++) {
          const id = entities[index].id();
          x[id] += vx[id] * DT;
          y[id] += vy[id] * DT;
          z[id] += vz[id] * DT;
        }
      });
    },
    checksum: () =>
      sum([...world.query(Position)].map((entity) => sum(Object.values(entity.get(Position)!)))),
  };
}

function mini(moves: Moves): BenchCase {
  type Vector = { x: number; y: number; z: number };
  const world = new miniplex.World<{ position: Vector; velocity?: Vector }>();
  const movers = world.with("position", "velocity");
  for (let index = 0; index < COUNT; index++) {
    const position = { x: 0, y: 0, z: 0 };
    world.add(moves(index) ? { position, velocity: { x: 1, y: 2, z: 3 } } : { position });
  }
  return {
    run() {
      for (const { position, velocity } of movers) {
        position.x += velocity.x * DT;
        position.y += velocity.y * DT;
        position.z += velocity.z * DT;
      }
    },
    checksum: () => sum(world.entities.map(({ position }) => position.x + position.y + position.z)),
  };
}

const rawPosition = vectors();
const rawVelocity = vectors();

/** The upper bound on speed: the moving entities in packed arrays, with no ECS. */
function raw(movers: number): BenchCase {
  rawVelocity.x.fill(1);
  rawVelocity.y.fill(2);
  rawVelocity.z.fill(3);
  return {
    run() {
      for (let index = 0; index < movers; index++) {
        rawPosition.x[index] += rawVelocity.x[index] * DT;
        rawPosition.y[index] += rawVelocity.y[index] * DT;
        rawPosition.z[index] += rawVelocity.z[index] * DT;
      }
    },
    checksum: () => sum(Object.values(rawPosition).map(sum)),
  };
}

/** Benchmarks every library, and Basalt in each of its forms. */
export function compareMovers(group: string, moves: Moves): void {
  const movers = Array.from({ length: COUNT }).filter((_, index) => moves(index)).length;
  const forms = Object.entries(FORMS).map(([name, form]) => [
    `basalt ${name}`,
    basalt(moves, form),
  ]);
  compare(group, (runs) => runs * movers * 6 * DT, {
    ...Object.fromEntries(forms),
    bitecs: bit(moves),
    koota: koo(moves),
    miniplex: mini(moves),
    "raw arrays": raw(movers),
  });
}
