/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Entity } from "@basalt/core";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import { useHotkey } from "../shell/hotkey.ts";
import { ErrorFreeArea } from "./error_free_area.tsx";
import { Overlay } from "./overlay.tsx";
import { dismissNotice, type Recording, useRecording } from "./recording.ts";
import { useRecordingFiles } from "./recording_files.tsx";
import { useInspectorStyles } from "./styles.ts";
import { RecordingBar } from "./toolbar.tsx";

/** The end of an address that opens the inspector, on a device with no keyboard. */
const OPENING_HASH = "#inspector";

/** Props of {@linkcode Inspector}. */
export interface InspectorProps {
  /** The code of the key that shows and hides it. By default `Backquote`. */
  readonly hotkey?: string;
  /** Whether it starts open. */
  readonly open?: boolean;
}

/**
 * An overlay that shows the game's entities, resources, events and timings, and moves through its
 * history. While closed, it only listens for its hotkey and for dropped recordings, and shows
 * whether the game is being recorded.
 */
export function Inspector(
  { hotkey = "Backquote", open = false }: InspectorProps,
): Content {
  const game = useGame();
  const recording = useRecording(game);
  const [isOpen, setOpen] = useState(open);
  const [selected, onSelect] = useState<Entity | undefined>(undefined);
  function toggle(): void {
    if (isOpen && recording?.notice) dismissNotice(game);
    setOpen(!isOpen);
  }
  useHotkey(hotkey, toggle);
  useOpeningHash(() => setOpen(true));
  const files = useRecordingFiles(game, () => setOpen(true));
  if (isOpen) {
    return <Overlay {...{ recording, files, selected, onSelect, hotkey }} onClose={toggle} />;
  }
  if (files.status) return <FileBar>{files.status}</FileBar>;
  return recording && <Indicator recording={recording} />;
}

function useOpeningHash(open: () => void): void {
  useLayoutEffect(() => {
    const page = document.defaultView!;
    function check(): void {
      if (page.location.hash === OPENING_HASH) open();
    }
    check();
    page.addEventListener("hashchange", check);
    return () => page.removeEventListener("hashchange", check);
  }, []);
}

function FileBar({ children }: { readonly children: ComponentChildren }): Content {
  useInspectorStyles();
  return (
    <ErrorFreeArea>
      <div class="basalt-recording-bar">{children}</div>
    </ErrorFreeArea>
  );
}

function Indicator({ recording }: { readonly recording: Recording }): Content {
  useInspectorStyles();
  const { recorder, isAutomatic, notice } = recording;
  // Players see the automatic indicator, so it is a small dot that does not cover the HUD.
  if (isAutomatic) {
    return recorder.active && (
      <div class="basalt-recording-dot" role="img" aria-label="Recording" />
    );
  }
  return (recorder.active || notice) && (
    <ErrorFreeArea>
      <RecordingBar recording={recording} />
    </ErrorFreeArea>
  );
}
