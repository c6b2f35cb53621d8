/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** The buttons of the open inspector, and the recording indicator of the closed one. */
import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";
import { useAttempts } from "./attempts.tsx";
import { IsStopped } from "./is_stopped.ts";
import {
  dismissNotice,
  downloadRecording,
  type Recording,
  startRecording,
  stopRecording,
} from "./recording.ts";
import { OpenButton } from "./recording_files.tsx";
import { Scrubber } from "./scrubber.tsx";
import { seek, stepForward, usePosition } from "./time_travel.ts";

interface TimeBarProps {
  readonly isFolded: boolean;
  readonly onFold: () => void;
  readonly onClose: () => void;
  /** Called when the user starts the history, which no watcher hears of. */
  readonly onHistory: () => void;
}

/** The controls of time, which stay when the panels are folded away. */
export function TimeBar({ isFolded, onFold, onClose, onHistory }: TimeBarProps): ComponentChildren {
  const game = useGame();
  const { attempt, button, alert } = useAttempts();
  const { timeline, tick, firstTick, lastTick, paused } = usePosition(game);
  const isStopped = useContext(IsStopped);
  const loss = tick < lastTick ? "Play on from here, in place of the later ticks" : undefined;
  function keepHistory(): void {
    game.keepHistory();
    onHistory();
  }
  return (
    <>
      <div class="basalt-time-bar">
        <div class="basalt-row">
          <span>Tick {tick}</span>
          {timeline && button("Back", () => seek(game, game.world.tick - 1), {
            disabled: tick <= firstTick,
            title: "Go back one tick",
          })}
          {isStopped
            ? <button type="button" disabled title="An error has stopped the game">Stopped</button>
            : paused
            ? button("Resume", () => game.resume(), { title: loss })
            : button("Pause", () => game.pause())}
          {button("Step", () => stepForward(game), { title: "Go forward one tick" })}
        </div>
        {timeline ? <Scrubber attempt={attempt} /> : (
          <div class="basalt-scrubber">
            {button("Keep history", keepHistory, {
              title: "Keep the last minute, to go back in it",
            })}
          </div>
        )}
        <button type="button" class="basalt-fold" onClick={onFold}>
          {isFolded ? "Panels" : "Fold"}
        </button>
        <button type="button" class="basalt-close" onClick={onClose}>Close</button>
      </div>
      {alert}
    </>
  );
}

interface RecordingButtonsProps {
  readonly recording: Recording | undefined;
  readonly onFile: (file: File) => void;
}

export function RecordingButtons({ recording, onFile }: RecordingButtonsProps): ComponentChildren {
  const game = useGame();
  const { button, alert } = useAttempts();
  const isRecording = recording?.recorder.active;
  return (
    <>
      <div class="basalt-row basalt-recording-buttons">
        {isRecording
          ? button("Stop", () => stopRecording(game))
          : button("Record", () => startRecording(game, false))}
        {isRecording && <strong class="basalt-recording" role="status">Recording</strong>}
        {recording && button("Download recording", () => downloadRecording(recording))}
        <OpenButton onFile={onFile} />
      </div>
      {recording?.notice && <p class="basalt-recording-notice" role="status">{recording.notice}</p>}
      {alert}
    </>
  );
}

/** Shows the status of a user-started recording while the inspector is closed. */
export function RecordingBar({ recording }: { readonly recording: Recording }): ComponentChildren {
  const game = useGame();
  const { button, alert } = useAttempts();
  // The key stops Preact from reusing the focused Stop button as the Download button.
  return (
    <div key={recording.recorder.active} class="basalt-recording-bar basalt-row" role="status">
      {recording.recorder.active
        ? (
          <>
            <strong class="basalt-recording">Recording</strong>
            {button("Stop", () => stopRecording(game))}
          </>
        )
        : (
          <>
            <p class="basalt-recording-notice">{recording.notice}</p>
            {button("Download recording", () => downloadRecording(recording))}
            {button("Dismiss", () => dismissNotice(game))}
          </>
        )}
      {alert}
    </div>
  );
}
