/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import { useHotkey } from "../hotkey.ts";

/** No browser has a shortcut on it, and its developer tools do not take it from the page. */
export const REPLAY_KEY = "F2";

export interface ReplayBarProps {
  /** The key works even while the bar is hidden. */
  readonly isShown: boolean;
  readonly isReplaying: boolean;
  /** False if the game has bound the key for itself. */
  readonly hasKey: boolean;
  /** The length of the replay. */
  readonly seconds: number;
  /** Whether it starts at a write to the world, which a replay cannot repeat. */
  readonly startsAtWrite: boolean;
  readonly onReplay: () => void;
  readonly onCancel: () => void;
  readonly onDismiss: () => void;
}

/** Offers to replay the input from before an edit, and shows that a replay is running. */
export function ReplayBar(props: ReplayBarProps): ComponentChildren {
  const { isShown, isReplaying, hasKey, onReplay } = props;
  useHotkey(REPLAY_KEY, () => hasKey && onReplay());
  if (!isShown) return null;
  const length = `${Math.max(0.1, Math.round(props.seconds * 10) / 10)} s`;
  // A button that took the focus would be pressed by the game's Space or Enter.
  const keepFocus = (event: Event): void => event.preventDefault();
  return (
    <div class="basalt-replay basalt-panel" onMouseDown={keepFocus}>
      <span aria-live="polite">{isReplaying ? `Replaying ${length}` : "Edited"}</span>
      {props.startsAtWrite && <small>It starts where a value was last set directly.</small>}
      {isReplaying
        ? <button key="cancel" type="button" onClick={props.onCancel}>Cancel</button>
        : (
          <>
            <button type="button" onClick={onReplay}>
              Replay the last {length} {hasKey && <kbd class="basalt-mouse-only">{REPLAY_KEY}</kbd>}
            </button>
            <button type="button" aria-label="Hide this offer" onClick={props.onDismiss}>×</button>
          </>
        )}
    </div>
  );
}
