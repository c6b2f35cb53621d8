/**
 * Prints the bytes that one library needs for each of a million entities with six f32 fields, with
 * a query of them live. Run it with `--v8-flags=--expose-gc`, a process for each library.
 *
 * @module
 */
import { columns, Game, Schedules } from "@basalt/core";
import * as bitecs from "bitecs";

const COUNT = 1_000_000;

/** Each returns a function that counts its entities, which also keeps them from being collected. */
const LIBRARIES: Record<string, () => () => number> = {
  basalt() {
    const Position = columns("Position", { x: "f32", y: "f32", z: "f32" });
    const Velocity = columns("Velocity", { x: "f32", y: "f32", z: "f32" });
    const game = Game.boot({
      features: [(game) =>
        game.addSystem(Schedules.startup, (world) => {
          for (let x = 0; x < COUNT; x++) world.spawn([Position({ x }), Velocity({ x })]);
        })],
    });
    return () => game.world.query(Position, Velocity).rows().length;
  },
  bitecs() {
    const array = (): Float32Array => new Float32Array(COUNT + 1).fill(1);
    const Position = { x: array(), y: array(), z: array() };
    const Velocity = { x: array(), y: array(), z: array() };
    const world = bitecs.createWorld();
    for (let index = 0; index < COUNT; index++) bitecs.addEntity(world, Position, Velocity);
    return () => bitecs.query(world, [Position, Velocity]).length;
  },
};

async function bytesInUse(): Promise<number> {
  // Array buffers are freed in the background, after the collection that finds them dead.
  for (let round = 0; round < 3; round++) {
    (globalThis as unknown as { gc(): void }).gc();
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}

const before = await bytesInUse();
const count = LIBRARIES[Deno.args[0]]();
count();
const after = await bytesInUse();
if (count() !== COUNT) throw new Error(`${Deno.args[0]} has ${count()} entities, not ${COUNT}`);
console.log(String((after - before) / COUNT));
