import { checkOptions, checkWhole } from "../../errors/checks.ts";
import { Game } from "../../game/game.ts";
import type { Feature } from "../../game/game_builder.ts";
import { loopOf } from "../../game/layers.ts";
import { addChecks } from "./checks.ts";
import { checkModule, type ExploreModule, featuresOf } from "./explore_module.ts";
import { SaveCheck } from "./save_check.ts";

/** Options for {@linkcode bootWithChecks}. A failure from `explore` has all of them. */
export interface CheckedGameOptions {
  /** The game's seed. By default 0. */
  readonly seed?: number | string;
  /** The `input` that `explore` was given. */
  readonly input?: unknown;
  /** A tick at which to save, load into a second game, and start comparing the two. */
  readonly saveAt?: number | undefined;
}

/**
 * Boots the game that a module describes to `explore`, with the same checks. Its `replay` of a
 * failure's recording throws that failure's error, until the bug is fixed.
 *
 * ```ts
 * import { bootWithChecks } from "@basalt/core/batch";
 * import { assertThrows } from "@std/assert";
 *
 * // Usually: import * as module from "./explore.ts".
 * const module = { features: [], invariants: { "it never holds": () => false } };
 * using game = await bootWithChecks(module, { seed: 7 });
 * assertThrows(() => game.step(), Error, "it never holds");
 * ```
 */
export async function bootWithChecks(
  module: ExploreModule,
  options: CheckedGameOptions = {},
): Promise<Game> {
  checkOptions("boot with checks", options, ["seed", "input", "saveAt"]);
  const { seed = 0, input, saveAt } = options;
  if (saveAt !== undefined) checkWhole("boot with checks", "saveAt", saveAt);
  checkModule(module);
  const saves = saveAt === undefined ? [] : [saveAt];
  return (await prepareGame({ module, seed, input }, saves, true))();
}

/** The game of one seed. */
export interface SeededGame {
  readonly module: ExploreModule;
  readonly seed: number | string;
  readonly input: unknown;
}

/** Gets the features, and returns a function that boots them. Only that runs the game's rules. */
export async function prepareGame(
  { module, seed, input }: SeededGame,
  saves: readonly number[],
  isExact: boolean,
): Promise<() => Game> {
  const options = { ...module.gameOptions, seed };
  const features = await featuresOf(module, seed, input);
  const copies: Feature[][] = [];
  while (copies.length < saves.length) copies.push(await featuresOf(module, seed, input));
  const installAllChecks: Feature = ({ world }) => {
    addChecks(world, module, isExact);
    saves.forEach((saveAt, index) => {
      const bootCopy = () => Game.boot({ ...options, features: copies[index] });
      loopOf(world).hooks.add("test", new SaveCheck(world, saveAt, bootCopy, isExact));
    });
  };
  return () => Game.boot({ ...options, features: [...features, installAllChecks] });
}
