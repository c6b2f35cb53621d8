import { attempt, checkPositive, checkWhole } from "../errors/checks.ts";
import { Game, type GameOptions } from "../game/game.ts";
import { diff } from "../history/snapshot/diff.ts";
import type { Snapshot } from "../history/snapshot/snapshot.ts";
import { historyOf, loopOf } from "../game/layers.ts";

/** Options for {@linkcode assertDeterministic}: those of `Game.boot`, and how to play the game. */
export interface DeterminismOptions extends GameOptions {
  /** How many fixed steps to play. By default 600. */
  readonly ticks?: number;
  /** Plays the game, by writing input and sending events. It runs just before each tick latches them. */
  readonly input?: (game: Game, tick: number) => void;
  /** The ticks at which to save, and load into a fresh game. By default three, spread over the run. */
  readonly saveAt?: readonly number[];
  /**
   * By default 30, 60 and 144 frames a second. Pass an empty list if the game has rules in
   * `update`.
   */
  readonly frameRates?: readonly number[];
  /** How many ticks lie between comparisons. By default 1; raise it for a long game. */
  readonly compareEvery?: number;
}

/** How long to wait for a stopped clock to start again, in wall seconds. */
const STALL_LIMIT_SECONDS = 60;
const DIFFERENCES_SHOWN = 8;

/**
 * Plays a game twice, then with saves and loads, and then at several frame rates. Throws at the
 * first tick where the state differs, and lists the differences. Otherwise it returns the final
 * digest.
 *
 * ```ts
 * import { type GameBuilder, Schedules } from "@basalt/core";
 * import { assertDeterministic } from "@basalt/core/testing";
 * import { assertThrows } from "@std/assert";
 *
 * class Wind {
 *   speed = 0;
 * }
 * function installWind(game: GameBuilder): void {
 *   game.register({ Wind }).world.insert(new Wind());
 *   game.addSystem(Schedules.fixedUpdate, (world) => world.resource(Wind).speed = Math.random());
 * }
 * assertThrows(() => assertDeterministic({ features: [installWind] }), Error, "Wind.speed");
 * ```
 */
export function assertDeterministic(options: DeterminismOptions): string {
  const action = "check determinism";
  const {
    ticks = 600,
    input,
    frameRates = [30, 60, 144],
    compareEvery = 1,
    saveAt: given,
    ...boot
  } = options;
  if (!boot.features) {
    throw new TypeError(`Cannot ${action}: pass the game's features, as in { features }`);
  }
  checkWhole(action, "ticks", ticks, 1);
  checkWhole(action, "compareEvery", compareEvery, 1);
  for (const rate of frameRates) checkPositive(action, "a frame rate", rate);
  // Odd ticks, at which a counter that wraps at a round number is not back at its start.
  const saveAt = given ??
    [0.17, 0.47, 0.79].map((part) => Math.min(ticks - 1, Math.floor(part * ticks) | 1));
  for (const tick of saveAt) {
    checkWhole(action, "a tick in saveAt", tick);
    if (tick >= ticks) {
      throw new RangeError(
        `Cannot ${action}: saveAt has ${tick}, but the game plays only ${ticks} ticks`,
      );
    }
  }
  const plan: Plan = { boot, ticks, input, compareEvery };

  const digest = compareRuns(plan, [{
    title: "played a second time",
    advice:
      "Look for random numbers that are not from world.random, the wall clock, or state that games share",
  }]);
  compareRuns(plan, [{
    title: "saved, and loaded into a fresh game",
    saveAt,
    advice:
      "Look for state that a save cannot see: in a closure, a transient type, or an object kept from before the load",
  }]);
  compareRuns(
    plan,
    frameRates.map((rate) => ({
      title: `played at ${rate} frames a second`,
      frameDelta: 1 / rate,
      advice:
        "Look for a per-frame system that changes the simulation, or a fixed one that reads presentation",
    })),
  );
  return digest;
}

interface Plan extends Required<Pick<DeterminismOptions, "ticks" | "compareEvery">> {
  readonly boot: GameOptions;
  readonly input: DeterminismOptions["input"];
}

/** One way of playing the game. */
interface Variation {
  readonly title: string;
  readonly advice: string;
  readonly frameDelta?: number;
  readonly saveAt?: readonly number[];
}

/**
 * Plays variations in lockstep with a plain run, so that both states are available when they
 * differ.
 */
function compareRuns(plan: Plan, variations: readonly Variation[]): string {
  const runs: Run[] = [];
  try {
    for (const variation of [{}, ...variations]) runs.push(new Run(plan, variation));
    while (true) {
      const [expected, ...others] = runs.map((run) => run.nextSnapshot());
      others.forEach((actual, index) => compare(expected, actual, variations[index]));
      if (expected.tick === plan.ticks) return expected.digest();
    }
  } finally {
    for (const run of runs) run.game.dispose();
  }
}

function compare(expected: Snapshot, actual: Snapshot, { title, advice, saveAt }: Variation): void {
  if (actual.digest() === expected.digest()) return;
  const loads = saveAt?.filter((tick) => tick < expected.tick) ?? [];
  const lines = diff(expected, actual, { limit: DIFFERENCES_SHOWN }).map(({ message }) =>
    `  ${message}\n`
  );
  throw new Error(
    `The game is not deterministic. When ${title}${
      loads.length > 0 ? ` at tick ${Math.max(...loads)}` : ""
    }, ` +
      `it differs at tick ${expected.tick}:\n${lines.join("")}${advice}`,
  );
}

class Run {
  game: Game;
  /** Taken at the end of their steps, since one frame can run several. */
  readonly #snapshots: Snapshot[];
  readonly #saveAt: number[];

  constructor(readonly plan: Plan, readonly variation: Partial<Variation>) {
    this.game = this.#boot();
    this.#snapshots = [this.game.snapshot()];
    this.#saveAt = variation.saveAt?.toSorted((a, b) => a - b) ?? [];
  }

  nextSnapshot(): Snapshot {
    for (let stalled = 0; this.#snapshots.length === 0;) {
      if (this.#saveAt[0] <= this.game.world.tick) this.#reload();
      const { world } = this.game;
      const { tick } = world;
      const delta = this.variation.frameDelta ?? world.clock.fixedDelta;
      this.game.frame(delta);
      stalled = world.tick === tick ? stalled + delta : 0;
      if (stalled > STALL_LIMIT_SECONDS + world.clock.fixedDelta) {
        throw new Error(
          `Cannot check determinism: the game's clock stopped at tick ${tick}. Play fewer ticks`,
        );
      }
    }
    return this.#snapshots.shift()!;
  }

  #reload(): void {
    const save = this.game.save();
    this.#saveAt.shift();
    this.game.dispose();
    this.game = this.#boot();
    this.game.load(save);
  }

  #boot(): Game {
    const { boot, input, ticks, compareEvery } = this.plan;
    const game = Game.boot(boot);
    const { world } = game;
    loopOf(world).hooks.add("test", {
      beforeLatch: () => input?.(game, world.tick),
      afterStep: () => {
        const { tick } = world;
        if (tick > ticks || (tick < ticks && tick % compareEvery !== 0)) return;
        this.#snapshots.push(attempt("take a snapshot", () => historyOf(world).capture()));
      },
    });
    return game;
  }
}
