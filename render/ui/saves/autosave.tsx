/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { checkName, checkPositive } from "@basalt/core/support";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { Dialog } from "../dialog/dialog.tsx";
import { Warning } from "../page/warning.tsx";
import type { Content } from "../read/content.ts";
import { useFrame, useGame } from "../read/game_scope.ts";
import { type AutosaveSlot, autosaveSlot } from "./autosave_slot.ts";
import { addAutosave, autosaveNow } from "./autosaved_games.ts";

/** How long a download's object URL stays valid. A browser may read it long after the click. */
const DOWNLOAD_MS = 60_000;

/** Props of {@linkcode Autosave}. */
export interface AutosaveProps {
  /** The save's name. All games on one origin share the names, so give each game its own. */
  readonly slot: string;
  /** The seconds of play between saves. By default 10. */
  readonly every?: number;
}

/**
 * Continues a single-player game from where the player left it. It saves on a timer, and when the
 * page is hidden, loses the focus or closes. The `GameMenu` then offers New game in place of Restart.
 *
 * ```tsx ignore
 * const hud = <><Autosave slot="farm" /><GameMenu /></>;
 * ```
 */
export function Autosave({ slot: name, every = 10 }: AutosaveProps): Content {
  checkName("save automatically", name);
  checkPositive("save automatically", "every", every);
  const game = useGame();
  const slot = autosaveSlot(name);
  useSlot(slot);
  const unsavedSeconds = useRef(0);
  useFrame(({ dt, jumped }) => {
    if (jumped || game.world.clock.paused) return;
    unsavedSeconds.current += dt;
    if (unsavedSeconds.current < every) return;
    unsavedSeconds.current = 0;
    autosaveNow(game);
  });

  const { state, problem } = slot;
  if (state.kind === "in another tab") {
    return (
      <Dialog key="tab" title="Open in another tab">
        <p>This game was opened in another tab, so it has stopped here.</p>
        <button type="button" class="basalt-primary" onClick={() => slot.load(game)}>
          Continue here
        </button>
      </Dialog>
    );
  }
  if (state.kind === "unloadable") {
    return (
      <Dialog key="unloadable" title="Your save did not load">
        <p role="alert">{state.problem}</p>
        <button type="button" onClick={() => slot.play(game, "off")}>Play without saving</button>
        <button type="button" onClick={() => download(state.bytes, name)}>Download the save</button>
        <button type="button" onClick={() => slot.play(game, "saving")}>
          Replace it with a new game
        </button>
      </Dialog>
    );
  }
  return problem !== undefined && <Warning>Your game is not being saved. {problem}</Warning>;
}

/** Loads the save, renders when the slot changes, and saves when the player leaves. */
function useSlot(slot: AutosaveSlot): void {
  const game = useGame();
  const [, render] = useReducer((count: number, _: void) => count + 1, 0);
  useLayoutEffect(() => {
    slot.onChange = render;
    // After a code edit, the game already holds a newer state than the save.
    if (slot.state.kind === "loading" || game.world.tick === 0) slot.load(game);
    // Watchers do not hear of a frame that threw, and its half-run step must not be saved.
    let finishedTick = game.world.tick;
    const stopWatching = game.watch(() => finishedTick = game.world.tick);
    const remove = addAutosave(game, () => game.world.tick === finishedTick && slot.save(game));

    const page = document.defaultView!;
    const listening = new page.AbortController();
    const { signal } = listening;
    const save = (): void => autosaveNow(game);
    page.addEventListener("blur", save, { signal });
    page.addEventListener("pagehide", save, { signal });
    document.addEventListener("visibilitychange", save, { signal });
    page.addEventListener("storage", () => slot.checkOwner(game), { signal });
    return () => {
      listening.abort();
      stopWatching();
      remove();
    };
  }, [game, slot]);
}

function download(bytes: Uint8Array, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  link.download = `${name}.basalt`;
  link.click();
  document.defaultView!.setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
