/** Checks invariants and NaN after each step. They use a step hook, so they change no digest. */
import { messageOf, refuse, show } from "../../errors/checks.ts";
import type { Feature } from "../../game/game_builder.ts";
import { isRerunning } from "../../game/is_rerunning.ts";
import { ecsOf, loopOf } from "../../game/layers.ts";
import type { World } from "../../game/world.ts";
import { CheckError } from "./finding.ts";
import { NanSearch } from "./nan_search.ts";

/**
 * Something that must be true after every step. It returns `true` or nothing if it holds. Otherwise
 * it returns `false` or a description of what is wrong, or it throws. It must not change the world.
 */
export type Invariant = (world: World) => boolean | string | void;

/** What {@linkcode installChecks} checks. The module that `explore` plays has these as exports. */
export interface Checks {
  /** Each invariant, under a name that says what should be true. */
  readonly invariants?: Readonly<Record<string, Invariant>>;
  /** The components, resources and fields that may hold NaN, such as `"Lap.bestTime"`. */
  readonly allowNaN?: readonly string[];
}

/** While searching, the mean number of fields that are checked for NaN in a tick. */
const FIELDS_PER_TICK = 200;
const MAX_TICKS_BETWEEN_SEARCHES = 60;

/**
 * Makes a frame throw after a step that breaks an invariant, or that leaves NaN in a component or a
 * resource. It changes no digest, so a game with it plays the recordings of one without.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installChecks } from "@basalt/core/batch";
 * import { assertThrows } from "@std/assert";
 *
 * const checks = installChecks({ invariants: { "it is early": (world) => world.tick < 5 } });
 * using game = Game.boot({ features: [checks] });
 * assertThrows(() => game.step(10), Error, 'The invariant "it is early" is broken');
 * ```
 */
export function installChecks(checks: Checks = {}): Feature {
  validateChecks("install checks", checks);
  return ({ world }) => addChecks(world, checks, true);
}

export function validateChecks(action: string, checks: Checks): void {
  if (typeof checks !== "object" || checks === null) refuse(action, "checks", "an object", checks);
  if ("addSystem" in checks) {
    throw new TypeError(`Cannot ${action}: installChecks makes a feature. Call it, with ()`);
  }
  const { invariants = {}, allowNaN = [] } = checks;
  if (typeof invariants !== "object" || invariants === null || Array.isArray(invariants)) {
    refuse(action, "invariants", "an object of named functions", invariants);
  }
  for (const [name, invariant] of Object.entries(invariants)) {
    if (typeof invariant === "function") continue;
    refuse(action, `the invariant ${show(name)}`, "a function", invariant);
  }
  if (!Array.isArray(allowNaN) || allowNaN.some((name) => typeof name !== "string")) {
    refuse(action, "allowNaN", 'a list of names, such as "Lap.bestTime"', allowNaN);
  }
}

/** Unless it `isExact`, a large state is searched for NaN less often than every tick. */
export function addChecks(world: World, checks: Checks, isExact: boolean): void {
  const invariants = Object.entries(checks.invariants ?? {});
  const search = new NanSearch(ecsOf(world), checks.allowNaN ?? []);
  let ticksUntilSearch = 0;
  loopOf(world).hooks.add("test", {
    afterStep() {
      if (isRerunning(world)) return;
      if (--ticksUntilSearch <= 0) {
        const cost = search.run();
        if (!isExact) {
          ticksUntilSearch = Math.min(MAX_TICKS_BETWEEN_SEARCHES, cost / FIELDS_PER_TICK);
        }
      }
      for (const [name, invariant] of invariants) checkInvariant(world, name, invariant);
    },
  });
}

function checkInvariant(world: World, name: string, invariant: Invariant): void {
  let result: unknown;
  let options: ErrorOptions | undefined;
  try {
    result = invariant(world);
  } catch (cause) {
    result = messageOf(cause);
    options = { cause };
  }
  if (result === true || result === undefined) return;
  const detail = typeof result === "string"
    ? `: ${result}`
    : result === false
    ? ""
    : `: it returned ${show(result)}, and not a boolean or a string`;
  const message = `The invariant ${JSON.stringify(name)} is broken${detail}`;
  throw new CheckError("invariant", name, message, options);
}
