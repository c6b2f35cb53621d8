/**
 * Code that every benchmark shares: a game that is as busy as a real one, and a way to compare
 * libraries after checking that they do the same work.
 *
 * @module
 */
import {
  columns,
  type Feature,
  Game,
  type GameBuilder,
  type RunCondition,
  Schedules,
  tag,
  type World,
} from "@basalt/core";
import { Transform } from "@basalt/scene";

/** One library's implementation of a benchmark. */
export interface BenchCase {
  run(): void;
  /** A number that depends on all the work done so far. */
  checksum(): number;
  /** For work that takes a large part of a second, which is then warmed and timed in fewer runs. */
  readonly isSlow?: boolean;
}

const CHECKED_RUNS = 3;

/** Registers a `Deno.bench` group, after checking each case's checksum against `expected`. */
export function compare(
  group: string,
  expected: (runs: number) => number,
  cases: Record<string, BenchCase>,
): void {
  // The first case pays for earlier compilation and garbage, so alternate rounds reverse the order.
  const ordered = Object.entries(cases);
  if (Deno.args.includes("reversed")) ordered.reverse();
  for (const [name, { run, checksum, isSlow }] of ordered) {
    for (let done = 0; done < CHECKED_RUNS; done++) run();
    const actual = checksum();
    const wanted = expected(CHECKED_RUNS);
    if (!(Math.abs(actual - wanted) <= Math.abs(wanted) * 1e-9)) {
      throw new Error(
        `${name} did not do the work of "${group}": its checksum is ${actual}, not ${wanted}`,
      );
    }
    const counts = isSlow ? { warmup: 1, n: 3 } : { warmup: 100 };
    Deno.bench({ group, name, baseline: name === "basalt", ...counts, fn: run });
  }
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/**
 * Boots `features` beside 24 other systems, which use the same engine code with other types and
 * callbacks, so that it cannot be specialised to the benchmark. They run 5000 times first, and then
 * in every 16th frame: enough to stay warm, without charging Basalt much work that no peer does.
 * Forty more `each` loops have run in the process before that.
 */
export function warmGame(features: readonly Feature[]): Game {
  runOtherLoops();
  let period = 1;
  const neighbours = [0, 1, 2].map((variant) =>
    neighbour(variant, (world) => world.tick % period === 0)
  );
  // Warmed in a game of their own, so that the measured one starts at tick 0.
  Game.boot({ features: neighbours }).step(5000);
  period = 16;
  return Game.boot({ features: [...features, ...neighbours] });
}

const OTHER_LOOPS = 40;
let hasRunOtherLoops = false;

/** Runs many hot `each` loops and `get` calls once per process, as a real game would. */
function runOtherLoops(): void {
  if (hasRunOtherLoops) return;
  hasRunOtherLoops = true;
  const { world } = Game.boot();
  for (let index = 0; index < OTHER_LOOPS; index++) {
    const field = `level${index}`;
    const kind = (["f64", "f32", "i32", "u8"] as const)[index % 4];
    const Gauge = columns(`Gauge${index}`, { [field]: kind });
    // Compiled from source text, because the optimiser treats closures of one function as one loop.
    const system = new Function(
      "world",
      "Gauge",
      "Transform",
      `world.query(Gauge, Transform).each((_, gauge, at) => { gauge.${field} += at.y + 1; });
       for (const entity of world.query(Gauge).entities()) world.get(entity, Gauge).${field} -= 1;`,
    );
    world.spawnMany(100, () => [Gauge, Transform]);
    for (let run = 0; run < 300; run++) system(world, Gauge, Transform);
  }
}

/** Eight systems over a few entities, with component types of their own. */
function neighbour(variant: number, runIf: RunCondition): Feature {
  const Charge = columns(`Charge${variant}`, {
    [`pad${variant}`]: "u8",
    level: "f32",
    rate: "f64",
  });
  const Ammo = columns(`Ammo${variant}`, {
    rounds: "u16",
    loaded: "bool",
    [`pad${variant}`]: "i32",
  });
  const Marked = tag(`Marked${variant}`);
  const Spark = tag(`Spark${variant}`);
  class Mood {
    anger = 0;
  }
  class Purse {
    coins = 1.5;
  }
  class Ping {
    strength = 1;
  }
  const systems: Record<string, (world: World) => void> = {
    charge(world) {
      const { level, rate } = world.columns(Charge);
      for (const row of world.query(Charge).rows()) level[row] = (level[row] + rate[row]) % 100;
    },
    drain(world) {
      const { rate } = world.columns(Charge);
      world.query(Charge, Ammo).spans((start, end) => {
        for (let row = start; row < end; row++) rate[row] = 1 - rate[row];
      });
    },
    reload(world) {
      world.query(Ammo, Charge).each((_, ammo, charge) => {
        ammo.loaded = charge.level > 50;
        ammo.rounds = (ammo.rounds + 1) % 30;
      });
    },
    brood(world) {
      world.query(Mood).each((_, mood) => void (mood.anger ^= 1));
      world.query(Purse).without(Marked).each((_, purse) => void (purse.coins += 0.5));
    },
    spend(world) {
      world.query(Mood, Purse).each((_, mood, purse) => void (purse.coins -= mood.anger));
      world.query(Purse, Mood).each((_, purse, mood) => void (purse.coins += mood.anger));
    },
    mark(world) {
      world.query(Mood, Ammo).each((entity, mood) => {
        if (mood.anger) world.add(entity, Marked);
        else world.remove(entity, Marked);
      });
    },
    spark(world) {
      world.query(Spark).each((entity) => world.despawn(entity));
      world.spawn([Spark, Charge({ rate: 0.25 }), new Purse()]);
      world.emit(new Ping());
    },
    listen(world) {
      const first = world.query(Ammo).first()!;
      for (const ping of world.events(Ping)) world.get(first, Charge).level += ping.strength;
    },
  };
  return (game: GameBuilder) => {
    game.register({
      [`Mood${variant}`]: Mood,
      [`Purse${variant}`]: Purse,
      [`Ping${variant}`]: Ping,
    });
    game.addSystem(Schedules.startup, (world) => {
      world.spawnMany(
        3,
        (rounds) => [Charge({ level: 1 }), Ammo({ rounds }), new Mood(), new Purse()],
      );
    });
    for (const system of Object.values(systems)) {
      game.addSystem(Schedules.fixedUpdate, system, { runIf });
    }
  };
}
