import { checkOptions, checkPositive, checkWhole, refuse, show } from "../errors/checks.ts";
import type { Feature } from "./game_builder.ts";

/** Options for {@linkcode Game.boot}. */
export interface GameOptions {
  /** The game's features. They are installed in order, including those in a nested list. */
  readonly features?: readonly (Feature | readonly Feature[])[];
  /** Seeds `world.random`. By default 0. */
  readonly seed?: number | string;
  /** The length of a fixed step in seconds. By default 1/60. */
  readonly fixedDelta?: number;
  /** The most fixed steps that one frame runs; the rest of its time is dropped. By default 16. */
  readonly maxStepsPerFrame?: number;
  /** What to do about systems that conflict by their `reads` and `writes`. By default, warn. */
  readonly onConflict?: "warn" | "throw" | "ignore";
  /** Whether a large world may run the engine's passes on SIMD. By default true. Results are the same. */
  readonly simd?: boolean;
}

/** Checks the options, and fills in the defaults. */
export function readOptions(options: GameOptions): Required<GameOptions> {
  checkOptions("boot", options, [
    "features",
    "seed",
    "fixedDelta",
    "maxStepsPerFrame",
    "onConflict",
    "simd",
  ]);
  const {
    features = [],
    seed = 0,
    fixedDelta = 1 / 60,
    maxStepsPerFrame = 16,
    onConflict = "warn",
    simd = true,
  } = options;
  if (!Array.isArray(features)) {
    throw new TypeError(`Cannot boot: features must be a list, but is ${show(features)}`);
  }
  if (!["warn", "throw", "ignore"].includes(onConflict)) {
    throw new TypeError(
      `Cannot boot: onConflict must be "warn", "throw" or "ignore", but is ${show(onConflict)}`,
    );
  }
  if (typeof simd !== "boolean") refuse("boot", "simd", "true or false", simd);
  checkPositive("boot", "fixedDelta", fixedDelta);
  checkWhole("boot", "maxStepsPerFrame", maxStepsPerFrame, 1);
  return { features, seed, fixedDelta, maxStepsPerFrame, onConflict, simd };
}
