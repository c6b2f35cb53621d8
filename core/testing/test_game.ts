import type { Class } from "../ecs/component/component.ts";
import { checkNonNegative, checkOptions, checkWhole } from "../errors/checks.ts";
import type { GameLoop } from "../loop/game_loop.ts";
import { Game, type GameOptions } from "../game/game.ts";
import { Phases, type Schedule, Schedules } from "../loop/schedule/schedule.ts";
import { checkSchedule } from "../loop/schedule/scheduler.ts";
import type { System } from "../loop/schedule/system.ts";
import { SystemRecord } from "../loop/schedule/system_record.ts";
import type { World } from "../game/world.ts";
import { ecsOf, loopOf } from "../game/layers.ts";

/** Options for {@linkcode TestGame.pumpUntil}. */
export interface PumpOptions {
  /** How many frames to try before it throws. By default 36,000: ten minutes at 60 a second. */
  readonly maxFrames?: number;
  /** Each frame's wall seconds. By default one fixed delta. */
  readonly dt?: number;
}

const FIXED_SCHEDULES: readonly Schedule[] = [
  Phases.activation,
  Phases.indexing,
  Schedules.fixedUpdate,
  Phases.movement,
  Phases.physics,
  Schedules.postPhysics,
  Phases.transforms,
];

/**
 * A game for tests. It runs the real pipeline, and can also run one system or schedule alone.
 *
 * ```ts
 * import { despawnAfter } from "@basalt/core";
 * import { TestGame } from "@basalt/core/testing";
 * import { assertEquals } from "@std/assert";
 *
 * using game = TestGame.headless({ features: [] });
 * const spark = game.world.spawn([despawnAfter(1)]);
 * assertEquals(game.pumpUntil((world) => !world.isAlive(spark)), 60);
 * ```
 */
export class TestGame extends Game {
  readonly #standaloneSystems = new WeakMap<GameLoop, Map<System, SystemRecord>>();

  /** Boots a game, with the options of `Game.boot`. */
  static headless(options: GameOptions = {}): TestGame {
    return new TestGame(options);
  }

  /** Runs `frames` frames of `dt` wall seconds each. By default, one frame of one fixed delta. */
  pump(frames = 1, dt: number = this.world.clock.fixedDelta): void {
    checkWhole("pump", "frames", frames);
    checkNonNegative("pump", "dt", dt);
    for (let done = 0; done < frames; done++) this.frame(dt);
  }

  /** Runs frames until exactly `steps` more fixed steps have run, through any hit-stop or slow motion. */
  pumpFixed(steps = 1): void {
    checkWhole("pump", "steps", steps);
    const { clock } = loopOf(this.world);
    const target = clock.tick + steps;
    while (clock.tick < target) {
      if (clock.paused || clock.timeScale === 0) {
        throw new Error(
          `Cannot pump to tick ${target}: the clock is stopped at tick ${clock.tick}`,
        );
      }
      this.frame(clock.freezeLeft + (clock.fixedDelta - clock.accumulator) / clock.timeScale);
    }
  }

  /**
   * Runs frames until `condition` is true, and returns the number of frames. Throws after
   * `maxFrames`.
   */
  pumpUntil(condition: (world: World) => boolean, options: PumpOptions = {}): number {
    checkOptions("pump", options, ["maxFrames", "dt"]);
    const { maxFrames = 36_000, dt } = options;
    checkWhole("pump", "maxFrames", maxFrames);
    let frames = 0;
    for (; !condition(this.world); frames++) {
      if (frames === maxFrames) {
        throw new Error(
          `Cannot pump until ${condition}: it is still false after ${frames} frames, at tick ${this.world.tick}`,
        );
      }
      this.pump(1, dt);
    }
    return frames;
  }

  /**
   * Returns a list that collects every event of a class from now until a restart, across any number
   * of frames.
   */
  collect<T extends object>(type: Class<T>): readonly T[] {
    const log: T[] = [];
    ecsOf(this.world).events.queueOf(type).logs.push(log);
    return log;
  }

  /**
   * Runs a function as the only system of one fixed step: the tick advances, input and sent events
   * are latched, and its changes apply. It keeps its event cursors from one call to the next.
   */
  runSystem(system: System): void {
    const loop = loopOf(this.world);
    const records = this.#standaloneSystems.get(loop) ?? new Map();
    if (!records.has(system)) {
      records.set(system, new SystemRecord(system, system.name || "anonymous", "a test"));
    }
    this.#standaloneSystems.set(loop, records);
    this.#runAlone(true, () => loop.scheduler.runSystem(records.get(system)));
  }

  /**
   * Runs any one schedule, built-in ones too, with a `dt` of one fixed delta. A schedule of the
   * fixed step runs alone in a new step, as in `runSystem`.
   */
  override runSchedule(schedule: Schedule): void {
    checkSchedule("run a schedule", schedule);
    this.#runAlone(
      FIXED_SCHEDULES.includes(schedule),
      () => loopOf(this.world).scheduler.run(schedule),
    );
  }

  #runAlone(asStep: boolean, run: () => void): void {
    this.checkIdle("run a system alone");
    loopOf(this.world).runAlone(asStep, run);
  }
}
