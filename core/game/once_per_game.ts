import { checkName, checkOptions } from "../errors/checks.ts";
import type { Feature, GameBuilder } from "./game_builder.ts";

/** Identifies a feature, for a function that returns a new feature on each call. */
export interface FeatureIdentity {
  /** What it installs, such as `"weather"`. It must be unique, and errors use it. */
  readonly name: string;
  /**
   * Its options, with their defaults filled in. Plain objects and arrays are equal if their contents
   * are. Anything else, such as a function, is equal only to itself.
   */
  readonly options?: unknown;
  /**
   * The advice in the error for listing it again with other options. By default, "List it once".
   */
  readonly advice?: string;
}

/** The options of each installed feature. Each boot and each restart has a builder of its own. */
const installed = new WeakMap<GameBuilder, Map<string | Feature, unknown>>();

/**
 * Gives a feature the rule that all of the engine's follow: listing it again does nothing, so other
 * features may install it too. Listing it again with other options is an error, because otherwise the
 * order of the features would decide which options apply.
 *
 * ```ts
 * import { type Feature, Game } from "@basalt/core";
 * import { oncePerGame } from "@basalt/core/support";
 * import { assertThrows } from "@std/assert";
 *
 * class Wind {
 *   constructor(public speed = 0) {}
 * }
 * function installWind({ speed = 2 } = {}): Feature {
 *   const install: Feature = (game) => game.register({ Wind }).world.insert(new Wind(speed));
 *   return oncePerGame(install, { name: "wind", options: { speed } });
 * }
 *
 * Game.boot({ features: [installWind(), installWind({ speed: 2 })] });
 * const features = [installWind(), installWind({ speed: 9 })];
 * assertThrows(() => Game.boot({ features }), Error, "Cannot install wind twice");
 * ```
 */
export function oncePerGame(install: Feature, identity?: FeatureIdentity): Feature {
  if (identity !== undefined) {
    checkOptions("define a feature", identity, ["name", "options", "advice"]);
    checkName("define a feature", identity.name);
  }
  const { name, options, advice = "List it once" } = identity ?? {};
  const feature: Feature = (game) => {
    if (!installed.has(game)) installed.set(game, new Map());
    const features = installed.get(game)!;
    const key = name ?? feature;
    if (!features.has(key)) {
      features.set(key, options);
      install(game);
    } else if (!areEqual(features.get(key), options)) {
      throw new Error(
        `Cannot install ${name} twice: the game already has it, with other options. ${advice}`,
      );
    }
  };
  return feature;
}

function areEqual(one: unknown, other: unknown): boolean {
  if (one === other || Object.is(one, other)) return true;
  if (!isPlain(one) || !isPlain(other) || one.constructor !== other.constructor) return false;
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]);
  return [...keys].every((key) => areEqual(one[key], other[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || value?.constructor === Object;
}
