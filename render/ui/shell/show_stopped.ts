import type { Game } from "@basalt/core";
import { type FrameLoopOptions, runFrames } from "../loop/run_frames.ts";
import { undoFailedStep } from "./history.ts";

/**
 * Keeps the picture of a stopped game up to date. It draws after the game jumps, as in a seek, and
 * after the canvas is resized. It never runs a step. Returns a function that stops it.
 */
export function showStopped(
  game: Game,
  { view, element, maxPixelRatio }: Pick<FrameLoopOptions, "view" | "element" | "maxPixelRatio">,
): () => void {
  let hasJumped = false;
  let isStale = true;
  const stopWatching = game.watch(({ jumped }) => {
    hasJumped ||= jumped;
    isStale = true;
  });
  const stopFrames = runFrames({
    advance() {
      // The inspector may have run the step that threw again.
      undoFailedStep(game);
      // Cameras and animations are often set by `update` systems, which only a frame runs.
      if (hasJumped) ignoreError(() => runPausedFrame(game));
      hasJumped = false;
    },
    view: {
      draw() {
        if (!isStale) return;
        isStale = false;
        ignoreError(() => game.present());
        ignoreError(() => view.draw());
      },
      resize(width, height) {
        isStale = true;
        view.resize(width, height);
      },
    },
    element,
    maxPixelRatio,
  });
  return () => {
    stopFrames();
    stopWatching();
  };
}

function runPausedFrame(game: Game): void {
  const { clock } = game.world;
  const { paused } = clock;
  clock.paused = true;
  try {
    game.frame(0);
  } finally {
    clock.paused = paused;
  }
}

/** The code that stopped the game may well throw again, and its error is already shown. */
function ignoreError(job: () => void): void {
  try {
    job();
  } catch {
    // The rest of the picture is still worth drawing.
  }
}
