import { checkOptions } from "../errors/checks.ts";
import type { Game } from "./game.ts";

/** Options for {@linkcode runRealTime}. */
export interface RealTimeOptions {
  /** Stops the loop, at once and between frames. */
  readonly signal?: AbortSignal;
  /** Runs after each frame. It may do anything that the host may do between frames. */
  readonly onFrame?: (game: Game) => void;
}

/**
 * Runs a game against the wall clock, a frame for each fixed delta, as a server does. Frames are
 * fed the time that really passed, so no tick is lost when a timer fires late. It resolves when the
 * signal aborts or the game is disposed, and rejects if a frame throws.
 *
 * ```ts
 * import { Game, runRealTime } from "@basalt/core";
 * import { assert } from "@std/assert";
 *
 * using game = Game.boot();
 * const stop = new AbortController();
 * await runRealTime(game, {
 *   signal: stop.signal,
 *   onFrame: () => game.world.tick >= 3 && stop.abort(),
 * });
 * assert(game.world.tick >= 3);
 * ```
 */
export async function runRealTime(game: Game, options: RealTimeOptions = {}): Promise<void> {
  checkOptions("run in real time", options, ["signal", "onFrame"]);
  const { signal, onFrame } = options;
  const period = game.world.clock.fixedDelta * 1000;
  const start = performance.now();
  for (let previous = start; !signal?.aborted;) {
    // Wait for the next multiple of the period, so that timer delays do not accumulate.
    const nextFrameTime = start + (Math.floor((previous - start) / period) + 1) * period;
    await sleep(Math.ceil(nextFrameTime - performance.now()), signal);
    if (signal?.aborted || game.disposed) return;
    const now = performance.now();
    game.frame((now - previous) / 1000);
    previous = now;
    onFrame?.(game);
  }
}

function sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, Math.max(0, milliseconds));
    signal?.addEventListener("abort", wake);
  });
}
