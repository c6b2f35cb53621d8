import { attempt, checkOptions, checkWhole } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { NO_DIGEST, readRecording } from "../../history/replay/recording.ts";
import { bootWithChecks } from "./boot_with_checks.ts";
import type { ExploreModule } from "./explore_module.ts";
import { type FailureKind, findingOf } from "./finding.ts";
import { disposeQuietly } from "./runs.ts";

/** Options for {@linkcode replayFailure}. */
export interface ReplayFailureOptions {
  /** The `input` that `explore` was given. */
  readonly input?: unknown;
  /** Stops at this tick. By default it plays all of the recording. */
  readonly untilTick?: number | undefined;
}

/** What {@linkcode replayFailure} found. */
export type ReplayedFailure =
  | { readonly kind: "fixed" }
  | { readonly kind: FailureKind; readonly message: string; readonly tick: number };

/**
 * Plays the recording of a failure with all the checks of `explore`, and says whether it still fails.
 * The seed and the tick of a desync's save come from the recording. For a recording that is not from
 * `explore`, it returns `undefined`.
 *
 * ```ts
 * import { explore, replayFailure } from "@basalt/core/batch";
 * import { assertEquals } from "@std/assert";
 *
 * const module = `data:text/javascript,export const features = [];
 *   export const invariants = { "it is early": (world) => world.tick < 5 };`;
 * const { recording } = (await explore({ module, seeds: 1, workers: 0 }))!;
 * assertEquals((await replayFailure(await import(module), recording))?.kind, "invariant");
 * assertEquals(await replayFailure({ features: [] }, recording), { kind: "fixed" });
 * ```
 */
export async function replayFailure(
  module: ExploreModule,
  recording: Uint8Array,
  options: ReplayFailureOptions = {},
): Promise<ReplayedFailure | undefined> {
  const action = "replay the failure";
  checkOptions(action, options, ["input", "untilTick"]);
  const { input, untilTick } = options;
  if (untilTick !== undefined) checkWhole(action, "untilTick", untilTick);
  const { start, digests, failure } = attempt(action, () => readRecording(recording));
  if (start.from !== "seed" || !digests.startsWith(NO_DIGEST)) return undefined;
  const saveAt = failure?.saveAt ?? undefined;
  const game = await bootWithChecks(module, { seed: start.seed, input, saveAt });
  try {
    return play(game, recording, untilTick);
  } finally {
    disposeQuietly(game);
  }
}

function play(game: Game, recording: Uint8Array, untilTick = Infinity): ReplayedFailure {
  const replay = game.replay(recording, { untilTick: 0 });
  try {
    while (!replay.done && game.world.tick < untilTick) replay.next();
    return { kind: "fixed" };
  } catch (error) {
    const { kind, message } = findingOf(error);
    return { kind, message, tick: game.world.tick };
  }
}
