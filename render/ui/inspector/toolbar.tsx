/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** The buttons of the open inspector, and the recording indicator of the closed one. */
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";
import { useWorld } from "../read/use_world.ts";
import {
  dismissNotice,
  downloadRecording,
  type Recording,
  startRecording,
  stopRecording,
} from "./recording.ts";
import { stepOnce } from "./step_once.ts";

interface ToolbarProps {
  readonly recording: Recording | undefined;
  readonly onClose: () => void;
}

export function Toolbar({ recording, onClose }: ToolbarProps): ComponentChildren {
  const game = useGame();
  const { button, alert } = useButtons();
  const { tick, paused } = useWorld(({ tick, clock }) => ({ tick, paused: clock.paused }));
  const isRecording = recording?.recorder.active;
  return (
    <>
      <div class="basalt-row">
        <span>Tick {tick}</span>
        {paused ? button("Resume", () => game.resume()) : button("Pause", () => game.pause())}
        {button("Step", () => stepOnce(game))}
        {isRecording
          ? button("Stop", () => stopRecording(game))
          : button("Record", () => startRecording(game, false))}
        {isRecording && <strong class="basalt-recording" role="status">Recording</strong>}
        {recording && button("Download recording", () => downloadRecording(recording))}
        {button("Close", onClose)}
      </div>
      {recording?.notice && <p class="basalt-recording-notice" role="status">{recording.notice}</p>}
      {alert}
    </>
  );
}

/** Shows the status of a user-started recording while the inspector is closed. */
export function RecordingBar({ recording }: { readonly recording: Recording }): ComponentChildren {
  const game = useGame();
  const { button, alert } = useButtons();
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

interface Buttons {
  button(label: string, act: () => void): ComponentChildren;
  /** Shows the error from the last button that was clicked, if it failed. */
  readonly alert: ComponentChildren;
}

function useButtons(): Buttons {
  const [problem, setProblem] = useState("");
  function button(label: string, act: () => void): ComponentChildren {
    function onClick(): void {
      try {
        act();
        setProblem("");
      } catch (error) {
        setProblem(messageOf(error));
      }
    }
    return <button type="button" onClick={onClick}>{label}</button>;
  }
  return { button, alert: problem && <pre role="alert">{problem}</pre> };
}
