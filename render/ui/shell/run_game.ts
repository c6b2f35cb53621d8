import { attachInput } from "../input/attach_input.ts";
import { startRecording } from "../inspector/recording.ts";
import { type Drawer, runFrames } from "../loop/run_frames.ts";
import type { PlayOptions } from "./play_options.ts";

export interface RunOptions {
  readonly view: Drawer;
  readonly canvas: HTMLCanvasElement;
  /** Gets the view's notice after each draw. */
  readonly onNotice: (notice: string | undefined) => void;
  /** Gets what a frame threw, which stops the frames. */
  readonly onError: (error: unknown) => void;
}

/** Runs one game's input, frames and recording, until the function that it gives is called. */
export function runGame<Device>(
  { game, input: bindings = [], record, maxPixelRatio }: PlayOptions<Device>,
  { view, canvas, onNotice, onError }: RunOptions,
): () => void {
  const input = attachInput(game, canvas, bindings);
  /** A recording starts between frames, when the input of a game that jumped has been written again. */
  let isRecordingDue = record;
  const stopWatching = game.watch(({ jumped }) => isRecordingDue ||= jumped && record);
  const stopFrames = runFrames({
    advance(dt) {
      if (isRecordingDue) startRecording(game);
      isRecordingDue = false;
      input.poll(dt);
      game.frame(dt);
    },
    view: {
      draw() {
        view.draw();
        onNotice(view.notice);
      },
      resize: (width, height) => view.resize(width, height),
    },
    element: canvas,
    maxPixelRatio,
    onError,
  });
  return () => {
    stopFrames();
    stopWatching();
    input.detach();
  };
}
