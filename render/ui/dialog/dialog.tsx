/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { refuse } from "@basalt/core/support";
import { useLayoutEffect, useRef } from "preact/hooks";
import { blockInput, isInputBlocked } from "../input/attach_input.ts";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import { useStyles } from "../shell/styles.ts";
import { useDialogControls } from "./use_dialog_controls.ts";

/** Props of {@linkcode Dialog}. */
export interface DialogProps {
  /** Its heading, and its name for screen readers. */
  readonly title: string;
  /**
   * Called for Escape and for a gamepad's B. Without it, only the dialog's own buttons close it.
   */
  readonly onClose?: () => void;
  /** Shows it at the bottom with no heading, and leaves the other widgets visible and clickable. */
  readonly docked?: boolean;
  /**
   * Captures the mouse again when it closes, if it was captured before, as an inventory should.
   * After Escape it does not, because browsers keep that key for releasing the mouse.
   */
  readonly relock?: boolean;
  /** An extra CSS class for its panel. */
  readonly class?: string;
  /** Its content and buttons. The first button gets the focus, unless a control has `autofocus`. */
  readonly children?: Content;
}

/**
 * A menu, a result screen or a shop. It is open for as long as it is rendered. It releases the
 * pointer lock, takes the focus, and blocks all game input. The game keeps running unless you pause
 * it.
 */
export function Dialog(props: DialogProps): Content {
  const { title, onClose, docked = false, relock = false, children } = props;
  if (typeof title !== "string") refuse("show a dialog", "title", "a string", title);
  useStyles();
  const game = useGame();
  const panel = useRef<HTMLDivElement>(null);
  const wasDismissed = useRef(false);
  useLayoutEffect(() => {
    const unblock = blockInput(game);
    const locked = document.pointerLockElement;
    if (locked) document.exitPointerLock();
    return () => {
      unblock();
      if (!relock || wasDismissed.current || game.disposed || isInputBlocked(game)) return;
      // If the browser refuses, the player's next click captures the mouse.
      locked?.requestPointerLock()?.catch(() => {});
    };
  }, [game]);

  function dismiss(): void {
    wasDismissed.current = true;
    onClose!();
  }

  useDialogControls(panel, { docked, onClose: onClose && dismiss });
  return (
    <div class={docked ? "basalt-menu basalt-docked" : "basalt-menu"}>
      <div
        ref={panel}
        class={`basalt-panel ${props.class ?? ""}`.trim()}
        role="dialog"
        aria-label={title}
        aria-modal={!docked}
        tabIndex={-1}
      >
        {!docked && <h2>{title}</h2>}
        {children}
      </div>
    </div>
  );
}
