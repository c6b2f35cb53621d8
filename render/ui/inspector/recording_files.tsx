/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** Opens a recording file as the game's timeline, and keeps the game that it displaces. */
import { DivergenceError, type Game } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { autosaveNow, hasAutosave, suspendAutosave } from "../saves/autosaved_games.ts";
import { isServedForDevelopment } from "../shell/dev_server.ts";
import { listenForDrops } from "./file_drops.ts";
import { checkCanOpen, openRecording, returnTo, type StoredGame } from "./open_recording.ts";

/** No recording is larger, so a larger file is refused before it is read. */
const MAX_FILE_BYTES = 256 * 2 ** 20;
/** A longer message gets a line to itself. */
const SHORT_TEXT = 60;

interface RecordingFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** What the user is being told or asked about a file. */
type Prompt =
  | { readonly kind: "confirm"; readonly file: RecordingFile }
  | { readonly kind: "problem"; readonly text: string; readonly diverged?: RecordingFile };

export interface RecordingFiles {
  /** Reads a file, and opens it or asks whether to. */
  offer(file: File): void;
  /** The name of the open file, and any question or problem, with their buttons. */
  readonly status: ComponentChildren;
}

/** Listens for dropped files. It does no per-frame work. */
export function useRecordingFiles(game: Game, onOpened: () => void): RecordingFiles {
  const [prompt, setPrompt] = useState<Prompt | undefined>(undefined);
  const [opened, setOpened] = useState<{ name: string; own: StoredGame } | undefined>(undefined);

  function open(file: RecordingFile, check = true): void {
    autosaveNow(game);
    try {
      const displaced = openRecording(game, file.bytes, check);
      setOpened({ name: file.name, own: opened?.own ?? displaced });
      setPrompt(undefined);
      onOpened();
    } catch (error) {
      refuse(file, error);
    }
  }

  function refuse(file: RecordingFile, error: unknown): void {
    const text = `${file.name} was not opened, and the game is as it was. ${messageOf(error)}`;
    setPrompt({
      kind: "problem",
      text,
      diverged: error instanceof DivergenceError ? file : undefined,
    });
  }

  function receive(file: RecordingFile): void {
    try {
      checkCanOpen(game);
    } catch (error) {
      return refuse(file, error);
    }
    // A player may have dropped it by accident, and a game that saves by itself would save it.
    const mustAsk = !isServedForDevelopment() && !opened && game.world.tick > 0;
    if (mustAsk) setPrompt({ kind: "confirm", file });
    else open(file);
  }

  function leave(own: StoredGame): void {
    try {
      returnTo(game, own);
      setOpened(undefined);
      setPrompt(undefined);
    } catch (error) {
      setPrompt({ kind: "problem", text: messageOf(error) });
    }
  }

  const latest = useRef({ receive, leave });
  latest.current = { receive, leave };

  async function offer(file: File): Promise<void> {
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error("It is over 256 MiB, so it is no recording");
      const bytes = new Uint8Array(await file.arrayBuffer());
      latest.current.receive({ name: file.name, bytes });
    } catch (error) {
      setPrompt({ kind: "problem", text: `${file.name} cannot be read. ${messageOf(error)}` });
    }
  }

  useLayoutEffect(() => listenForDrops(offer), []);
  useLayoutEffect(() => opened && suspendAutosave(game), [game, opened]);
  // A game that saves itself as the page closes must save the player's game, so this runs first.
  useLayoutEffect(() => {
    if (!opened) return;
    const page = document.defaultView!;
    // There is no time to replay its history.
    const onHide = (): void => latest.current.leave({ ...opened.own, past: undefined });
    page.addEventListener("pagehide", onHide, { capture: true });
    return () => page.removeEventListener("pagehide", onHide, { capture: true });
  }, [opened]);

  const dismiss = (): void => setPrompt(undefined);
  let status: ComponentChildren;
  if (prompt?.kind === "confirm") {
    const risk = hasAutosave(game)
      ? ""
      : ", but if it saves automatically it may save the recording. Save first if in doubt";
    const text =
      `Open ${prompt.file.name} in place of your game? You can return to your game${risk}.`;
    status = (
      <Status
        key="confirm"
        text={text}
        buttons={{ "Open it": () => open(prompt.file), Cancel: dismiss }}
      />
    );
  } else if (prompt) {
    const { text, diverged } = prompt;
    const buttons = {
      ...diverged && { "Open anyway": () => open(diverged, false) },
      Dismiss: dismiss,
    };
    status = <Status key="problem" role="alert" text={text} buttons={buttons} />;
  }
  if (opened) {
    const buttons = {
      "Return to my game": () => leave(opened.own),
      "Discard my game": () => setOpened(undefined),
    };
    status = (
      <>
        <Status key="opened" text={`Viewing ${opened.name}`} buttons={buttons} />
        {status}
      </>
    );
  }
  return { offer, status };
}

interface StatusProps {
  readonly role?: "status" | "alert";
  readonly text: string;
  readonly buttons: Readonly<Record<string, () => void>>;
}

function Status({ role = "status", text, buttons }: StatusProps): ComponentChildren {
  return (
    <div class={`basalt-row basalt-file-status ${text.length > SHORT_TEXT ? "basalt-long" : ""}`}>
      <p role={role}>{text}</p>
      {Object.entries(buttons).map(([label, onClick]) => (
        <button type="button" key={label} onClick={onClick}>{label}</button>
      ))}
    </div>
  );
}

/** A button that lets the user choose a file, for a device with no drag and drop. */
export function OpenButton(
  { onFile }: { readonly onFile: (file: File) => void },
): ComponentChildren {
  const input = useRef<HTMLInputElement>(null);
  function onChange(): void {
    const [file] = input.current!.files ?? [];
    if (file) onFile(file);
    // Otherwise choosing the same file again would send no event.
    input.current!.value = "";
  }
  // It has no `accept`, with which a phone greys out files of a type that it does not know.
  return (
    <>
      <button type="button" title="Open a recording" onClick={() => input.current!.click()}>
        Open…
      </button>
      <input ref={input} type="file" hidden onChange={onChange} />
    </>
  );
}
