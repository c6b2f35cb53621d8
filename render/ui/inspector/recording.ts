/** Tracks each game's latest recording, which continues while the inspector is closed. */
import type { Game, Recorder } from "@basalt/core";
import { useLayoutEffect, useReducer } from "preact/hooks";
import { isTraveling } from "./time_travel.ts";

export interface Recording {
  readonly recorder: Recorder;
  /** Whether it was started by `play`'s `record` option, rather than by the user. */
  readonly isAutomatic: boolean;
  /** Why it, or the previous automatic recording, ended. Cleared once the user has seen it. */
  readonly notice?: string;
}

/** The part of a recording that survives a page reload. */
export interface ReloadedRecording {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly notice: string | undefined;
}

const ENDED_BY_EDIT = "An edit ended the recording.";
const ENDED_BY_LOAD = "A load or a restart ended the recording.";
const ENDED_BY_TRAVEL = "A seek or an edited value ended the recording.";
const ENDED_BY_RECORDER = "The recording has ended: it is full, or the game cannot be saved.";

/** How long a download's object URL stays valid. A browser may read it long after the click. */
const DOWNLOAD_MS = 60_000;

const recordings = new WeakMap<Game, Recording>();
/** The recorders that the user stopped. */
const stopped = new WeakSet<Recorder>();
const listeners = new Set<() => void>();

function update(game: Game, recording: Recording): void {
  recordings.set(game, recording);
  for (const listener of listeners) listener();
}

/**
 * Returns a game's latest recording, and re-renders when that changes. It does no per-frame work.
 */
export function useRecording(game: Game): Recording | undefined {
  const [, render] = useReducer((count: number, _: void) => count + 1, 0);
  useLayoutEffect(() => {
    const listener = (): void => render();
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
  return recordings.get(game);
}

/** Starts recording a game, unless it is already being recorded. */
export function startRecording(game: Game, isAutomatic = true): void {
  const previous = recordings.get(game);
  if (previous?.recorder.active) return;
  const recorder = game.record();
  const notice = isAutomatic && previous?.notice
    ? `${previous.notice} A new one began at tick ${game.world.tick}.`
    : undefined;
  update(game, { recorder, isAutomatic, notice });
  const stopWatching = game.watch(({ jumped }) => {
    if (recorder.active) return;
    stopWatching();
    if (stopped.has(recorder)) return;
    const endedByJump = isTraveling(game) ? ENDED_BY_TRAVEL : ENDED_BY_LOAD;
    update(game, { recorder, isAutomatic, notice: jumped ? endedByJump : ENDED_BY_RECORDER });
  });
}

export function stopRecording(game: Game): void {
  const recording = recordings.get(game)!;
  stopped.add(recording.recorder);
  try {
    recording.recorder.stop();
  } finally {
    update(game, { ...recording, notice: "The recording was stopped." });
  }
}

export function dismissNotice(game: Game): void {
  update(game, { ...recordings.get(game)!, notice: undefined });
}

/** Ends a replaced game's recording, and makes it downloadable from the new game's inspector. */
export function transferRecording(previous: Game, next: Game): void {
  const recording = recordings.get(previous);
  if (!recording || previous === next) return;
  const { recorder, isAutomatic, notice } = recording;
  // The recorder itself ends when its game is disposed, which comes later.
  const ended = endedRecorder(() => recorder.bytes());
  update(next, { recorder: ended, isAutomatic, notice: recorder.active ? ENDED_BY_EDIT : notice });
}

/** Returns the data to preserve from a user-started recording before an edit reloads the page. */
export function recordingForReload(game: Game | undefined): ReloadedRecording | undefined {
  const recording = game && recordings.get(game);
  if (!recording || recording.isAutomatic) return undefined;
  const { recorder, notice } = recording;
  try {
    return { bytes: recorder.bytes(), notice: recorder.active ? ENDED_BY_EDIT : notice };
  } catch {
    // A failed recording has no data, and must not block the reload.
    return undefined;
  }
}

export function restoreRecording(game: Game, reloaded: ReloadedRecording | undefined): void {
  if (!reloaded || recordings.has(game)) return;
  const { bytes, notice } = reloaded;
  update(game, { recorder: endedRecorder(() => bytes), isAutomatic: false, notice });
}

function endedRecorder(bytes: Recorder["bytes"]): Recorder {
  return { active: false, bytes, stop: bytes };
}

/** Downloads a recording as a file. */
export function downloadRecording({ recorder }: Recording): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([recorder.bytes()]));
  link.download = "game.basalt";
  link.click();
  document.defaultView!.setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
