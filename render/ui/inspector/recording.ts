import type { Game, Recorder } from "@basalt/core";

/** Each game's latest recorder. It goes on while the inspector is hidden. */
export const recorders: WeakMap<Game, Recorder> = new WeakMap();

/** How long a file's address stays good: a browser may read it well after the click. */
const DOWNLOAD_MS = 60_000;

/** Records a game from now on, unless it is being recorded already. */
export function startRecording(game: Game): void {
  if (!recorders.get(game)?.active) recorders.set(game, game.record());
}

/** Keeps a replaced game's recording, which ends with it, for the inspector of the next to download. */
export function handOnRecording(previous: Game, next: Game): void {
  const recorder = recorders.get(previous);
  if (recorder) recorders.set(next, recorder);
}

/** Has the browser save some bytes as a file. */
export function download(bytes: Uint8Array<ArrayBuffer>, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  document.defaultView!.setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
