import type { Game, Recorder } from "@basalt/core";

/** Each game's latest recorder. It goes on while the inspector is hidden. */
export const recorders: WeakMap<Game, Recorder> = new WeakMap();

export function startRecording(game: Game): void {
  recorders.set(game, game.record());
}

/** Has the browser save some bytes as a file. */
export function download(bytes: Uint8Array<ArrayBuffer>, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
