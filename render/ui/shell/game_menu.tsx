/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../dialog/dialog.tsx";
import { isBound, isInputBlocked } from "../input/attach_input.ts";
import { usePointerLock } from "../input/use_pointer_lock.ts";
import { pageSeed } from "../page/page_seed.ts";
import type { Content } from "../read/content.ts";
import { useFrame, useGame } from "../read/game_scope.ts";
import { loadSettings } from "../read/player_settings.ts";
import { autosaveNow, hasAutosave } from "../saves/autosaved_games.ts";
import { ContinueOffer, useContinueOffer } from "../saves/continue_offer.tsx";
import { useSaveButtons } from "../saves/save_buttons.tsx";
import { type SaveSlot, useSaveSlot } from "../saves/save_slot.ts";
import { useHotkey, usePadButton } from "./hotkey.ts";
import { useStyles } from "./styles.ts";

/**
 * Escape releases the pointer lock, and some browsers also send its key event. Events this close
 * together count as one press.
 */
const SAME_PRESS_MS = 100;

/** Props of {@linkcode GameMenu}. */
export interface GameMenuProps {
  /** Its heading. By default "Paused". */
  readonly title?: string;
  /** What each key or gesture does, such as `{ Space: "Jump" }`. Also shown in a corner during play. */
  readonly controls?: Readonly<Record<string, string>>;
  /** The controls to list instead on a touch screen. */
  readonly touchControls?: Readonly<Record<string, string>>;
  /**
   * Adds Save and Load, which keep one save in the browser under this name. A new game then offers
   * to continue from that save.
   */
  readonly saveSlot?: string;
  /**
   * Set it for a multiplayer game. The game keeps running behind the menu, and there is no Restart.
   */
  readonly online?: boolean;
  /** Whether the game pauses when its window loses focus. By default it does, unless it is `online`. */
  readonly pauseOnBlur?: boolean;
  /** Extra content, shown below the menu's buttons. */
  readonly children?: Content;
}

/**
 * A pause button and its menu, with resume, restart, save, load and a list of the controls. Escape
 * also opens the menu. If the world has `Volumes`, the menu has sliders for them, and remembers them.
 */
export function GameMenu(props: GameMenuProps): Content {
  const { online = false, pauseOnBlur = !online, controls = {} } = props;
  useStyles();
  const game = useGame();
  const [isOpen, setOpen] = useState(game.world.clock.paused);
  const slot = useSaveSlot(props.saveSlot);
  const [isOffering, endOffer] = useContinueOffer(online || isOpen ? undefined : slot);

  function show(open: boolean): void {
    if (isOffering) return;
    if (!online) game.world.clock.paused = open;
    setOpen(open);
  }

  /** Using the inspector does not count as leaving the game. */
  function showUnlessInspecting(): void {
    if (!document.querySelector(".basalt-inspector")) show(true);
  }

  // Close the menu if other code resumes or restarts the game, so that it never runs behind it.
  useFrame(() => {
    if (isOpen && !online && !game.world.clock.paused) setOpen(false);
  });
  const hasJustLostLock = useLockLoss(() => {
    // Ignore the loss if a dialog released the pointer lock.
    if (!isInputBlocked(game)) showUnlessInspecting();
  });
  const showForEscape = (open: boolean): void => void (hasJustLostLock() || show(open));
  useHotkey("Escape", () => showForEscape(!isOpen));
  usePadButton("PadStart", () => {
    if (!isBound(game, "PadStart")) show(!isOpen);
  });
  usePageLeave(() => {
    if (pauseOnBlur) showUnlessInspecting();
  });

  if (isOffering) return <ContinueOffer slot={slot!} onDone={endOffer} />;
  if (isOpen) {
    return (
      <OpenMenu
        {...props}
        slot={slot}
        onResume={() => show(false)}
        onEscape={() => showForEscape(false)}
      />
    );
  }
  return (
    <>
      <Controls of={controls} class="basalt-hints basalt-panel basalt-mouse-only" />
      <button type="button" class="basalt-menu-button" onClick={() => show(true)}>
        {online ? "Menu" : "Pause"}
      </button>
    </>
  );
}

interface OpenMenuProps extends GameMenuProps {
  readonly slot: SaveSlot | undefined;
  readonly onResume: () => void;
  readonly onEscape: () => void;
}

function OpenMenu(props: OpenMenuProps): Content {
  const { online = false, title = online ? "Menu" : "Paused", slot, onResume } = props;
  const { controls = {}, touchControls = controls } = props;
  const game = useGame();
  const saves = useSaveButtons(slot);

  function restart(): void {
    game.restart();
    onResume();
  }

  function startNewGame(): void {
    game.restart({ seed: pageSeed() });
    onResume();
    autosaveNow(game);
  }

  return (
    <>
      <Dialog title={title} onClose={props.onEscape}>
        <div class="basalt-row">
          <button type="button" class="basalt-primary" onClick={onResume}>Resume</button>
          {!online && hasAutosave(game) && (
            <button
              type="button"
              onClick={() => saves.confirmNewGame(startNewGame)}
            >
              New game
            </button>
          )}
          {!online && !hasAutosave(game) && (
            <button
              type="button"
              onClick={() => saves.confirmDiscard("Restart", restart)}
            >
              Restart
            </button>
          )}
        </div>
        {saves.buttons}
        {loadSettings(game)}
        {props.children}
        <Controls of={controls} class="basalt-mouse-only" />
        <Controls of={touchControls} class="basalt-touch-only" />
      </Dialog>
      {saves.question}
    </>
  );
}

/**
 * Calls `onLoss` when the pointer lock is lost. The returned function says whether that has just
 * happened.
 */
function useLockLoss(onLoss: () => void): () => boolean {
  const isLocked = usePointerLock();
  const lock = useRef({ isLocked, lostAt: -Infinity }).current;
  useLayoutEffect(() => {
    if (lock.isLocked && !isLocked) {
      lock.lostAt = performance.now();
      onLoss();
    }
    lock.isLocked = isLocked;
  }, [isLocked]);
  return () => performance.now() - lock.lostAt <= SAME_PRESS_MS;
}

/** Also listens for the page being hidden, because a phone may switch apps without a blur event. */
function usePageLeave(onLeft: () => void): void {
  const latest = useRef(onLeft);
  latest.current = onLeft;
  useLayoutEffect(() => {
    const page = document.defaultView!;
    const listening = new page.AbortController();
    const { signal } = listening;
    page.addEventListener("blur", () => latest.current(), { signal });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) latest.current();
    }, { signal });
    return () => listening.abort();
  }, []);
}

function Controls(
  props: { readonly of: Readonly<Record<string, string>>; readonly class: string },
): Content {
  const entries = Object.entries(props.of);
  return entries.length > 0 && (
    <dl class={props.class}>
      {entries.map(([keys, effect]) => [
        <dt key={keys}>
          <kbd>{keys}</kbd>
        </dt>,
        <dd key={`${keys} does`}>{effect}</dd>,
      ])}
    </dl>
  );
}
