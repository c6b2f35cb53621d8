/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import { get, set } from "idb-keyval";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Content } from "../read/content.ts";
import { usePointerLock } from "../input/use_pointer_lock.ts";
import { useFrame, useGame } from "../read/game_scope.ts";
import { useHotkey } from "./hotkey.ts";
import { useStyles } from "./styles.ts";

/** Escape both frees the mouse and, in some browsers, arrives as a key: that is one press, not two. */
const SAME_PRESS_MS = 100;

/** Props of {@linkcode GameMenu}. */
export interface GameMenuProps {
  /** Its heading. By default "Paused". */
  readonly title?: string;
  /** What each key or gesture does, such as `{ Space: "Jump" }`. Also shown in a corner during play. */
  readonly controls?: Readonly<Record<string, string>>;
  /** What to list in their place on a touch screen. */
  readonly touchControls?: Readonly<Record<string, string>>;
  /** Adds Save and Load, which keep one save in the browser under this name. */
  readonly saveSlot?: string;
  /** For a game that others play too: it runs on behind the menu, which has no Restart. */
  readonly online?: boolean;
  /** More of the menu, below its buttons. */
  readonly children?: Content;
}

/** A button that pauses the game and opens a menu, as Escape does: resume, restart, save, load and the controls. */
export function GameMenu(props: GameMenuProps): Content {
  const { online = false, title = online ? "Menu" : "Paused" } = props;
  const { controls = {}, touchControls = controls, saveSlot, children } = props;
  useStyles();
  const game = useGame(), [isOpen, setOpen] = useState(game.world.clock.paused);
  const isLocked = usePointerLock(), lock = useRef({ isLocked, lostAt: -Infinity }).current;

  function show(open: boolean): void {
    if (!online) game.world.clock.paused = open;
    setOpen(open);
  }

  function restart(): void {
    game.restart();
    setOpen(false);
  }

  // Something else may resume or restart the game, and it must not run behind the menu.
  useFrame(() => {
    if (isOpen && !online && !game.world.clock.paused) setOpen(false);
  });
  useHotkey("Escape", () => {
    if (performance.now() - lock.lostAt > SAME_PRESS_MS) show(!isOpen);
  });
  useLayoutEffect(() => {
    if (lock.isLocked && !isLocked && !document.querySelector(".basalt-inspector")) {
      lock.lostAt = performance.now();
      show(true);
    }
    lock.isLocked = isLocked;
  }, [isLocked]);

  if (!isOpen) {
    return (
      <>
        <Controls of={controls} class="basalt-hints basalt-panel basalt-mouse-only" />
        <button type="button" class="basalt-menu-button" onClick={() => show(true)}>
          {online ? "Menu" : "Pause"}
        </button>
      </>
    );
  }
  return (
    <div class="basalt-menu" role="dialog" aria-label={title}>
      <div class="basalt-panel">
        <h2>{title}</h2>
        <div class="basalt-row">
          <button type="button" class="basalt-primary" onClick={() => show(false)}>Resume</button>
          {!online && <button type="button" onClick={restart}>Restart</button>}
        </div>
        {saveSlot !== undefined && <SaveButtons slot={saveSlot} />}
        {children}
        <Controls of={controls} class="basalt-mouse-only" />
        <Controls of={touchControls} class="basalt-touch-only" />
      </div>
    </div>
  );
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

function SaveButtons({ slot }: { readonly slot: string }): Content {
  const game = useGame(), [message, setMessage] = useState("");
  const report = (job: () => Promise<string>) => (): void =>
    void job().catch(messageOf).then(setMessage);

  async function save(): Promise<string> {
    await set(`basalt save ${slot}`, game.save());
    return "Saved.";
  }

  async function load(): Promise<string> {
    const bytes = await get<Uint8Array>(`basalt save ${slot}`);
    if (!bytes) return "Nothing has been saved in this browser yet.";
    const { paused } = game.world.clock;
    game.load(bytes);
    game.world.clock.paused = paused;
    return "Loaded.";
  }

  return (
    <>
      <div class="basalt-row">
        <button type="button" onClick={report(save)}>Save</button>
        <button type="button" onClick={report(load)}>Load</button>
      </div>
      {message && <p role="status">{message}</p>}
    </>
  );
}
