/** Types and helpers that this package's tests share. */
import { assertThrows } from "@std/assert";
import {
  columns,
  type Feature,
  Game,
  type GameOptions,
  prefab,
  type Schedule,
  Schedules,
  type System,
  type SystemOptions,
  tag,
  type World,
} from "./mod.ts";

export const STEP = 1 / 60;

export class Health {
  constructor(public current: number) {}
}

export class Hit {
  constructor(readonly id: number) {}
}

export class Score {
  points = 0;
}

export const Enemy = tag("Enemy");
export const Stunned = tag("Stunned");
export const Drift = columns("Drift", { x: "f64", z: "f64" });
export const Load = columns("Load", { kilos: "u16" });
export const Crate = prefab("Crate", Drift, Load({ kilos: 20 }));

export function boot(feature: Feature, options: GameOptions = {}): Game {
  return Game.boot({ ...options, features: [feature] });
}

export function emptyWorld(): World {
  return Game.boot().world;
}

/** A game with one system. */
export function gameWith(
  system: System,
  options: SystemOptions = {},
  schedule: Schedule = Schedules.fixedUpdate,
): Game {
  return boot((game) => game.addSystem(schedule, system, options));
}

/** Asserts that `action` throws, with `message` in its error. */
export function assertRefused(action: () => unknown, message: string): Error {
  return assertThrows(action, Error, message);
}

/** Gets a wrong value past the type checker, as a JavaScript caller would. */
export function wrong(value: unknown): never {
  return value as never;
}

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends (<T>() => T extends B ? 1 : 2) ? true
  : false;

/** `typed<T>()(value)` gives `value` back, and compiles only if its type is exactly `T`. */
export function typed<T>(): <V>(value: V, ..._: Same<T, V> extends true ? [] : [never]) => V {
  return (value, ..._) => value;
}

/** Registers a test for each misuse, by name, of the message that refuses it. */
export function testRefusals(
  cases: Record<string, readonly [misuse: (world: World) => unknown, message: string]>,
  feature: Feature = () => {},
): void {
  for (const [name, [misuse, message]] of Object.entries(cases)) {
    Deno.test(`refuses ${name}`, () => {
      const { world } = boot(feature);
      assertRefused(() => misuse(world), message);
    });
  }
}

/** Holds any value, for tests of what snapshots can capture. */
export class Box {
  constructor(public value?: unknown) {}
}

/** Registers the classes above. */
export const installTypes: Feature = (game) => game.register({ Health, Hit, Score, Box });

/** A game that knows those classes, with more features if given. */
export function typedGame(...features: Feature[]): Game {
  return Game.boot({ features: [installTypes, features] });
}
