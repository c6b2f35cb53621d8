import { attachInput } from "../input/attach_input.ts";
import { setPicture } from "../inspector/picking.ts";
import { startRecording } from "../inspector/recording.ts";
import { type Drawer, runFrames } from "../loop/run_frames.ts";
import { undoFailedStep } from "./history.ts";
import type { PlayOptions } from "./play_options.ts";
import type { EditReplay } from "./replay/edit_replay.ts";

export interface RunOptions {
  readonly view: Drawer;
  readonly canvas: HTMLCanvasElement;
  /** While it is running, it supplies the frames and the input. */
  readonly replay: EditReplay;
  /** Receives the view's notice after each draw. */
  readonly onNotice: (notice: string | undefined) => void;
  /** Receives an error thrown by a frame. The frame loop stops. */
  readonly onError: (error: unknown) => void;
}

/** Runs one game's input, frame loop and recording. Returns a function that stops them. */
export function runGame<Device>(
  { game, input: bindings = [], record, maxPixelRatio }: PlayOptions<Device>,
  { view, canvas, replay, onNotice, onError }: RunOptions,
): () => void {
  setPicture(game, canvas, view);
  const input = attachInput(game, canvas, bindings);
  /**
   * After a load or restart, recording waits for the next frame, when the input has been rewritten.
   */
  let isRecordingDue = record;
  const stopWatching = game.watch(({ jumped }) => isRecordingDue ||= jumped && record);
  const stopFrames = runFrames({
    advance(dt) {
      // The inspector runs steps too, and shows their errors itself.
      undoFailedStep(game);
      if (isRecordingDue) startRecording(game);
      isRecordingDue = false;
      if (replay.frame(game, dt)) return;
      input.poll(dt);
      replay.noticePlay(game);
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
