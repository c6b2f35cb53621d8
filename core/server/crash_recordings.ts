/** Keeps the recordings of rooms that threw. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const MAX_FILES = 20;
/** So that one room that keeps failing does not push out the recordings of the others. */
const MAX_FILES_PER_ROOM = 3;
const MAX_LABEL_LENGTH = 160;
const FILE_NAME = /^crash-\d{8}T\d{9}Z-([\w-]+)\.replay$/;

/** Writes a recording, removes the oldest ones over the limits, and returns its path. */
export function writeCrashRecording(folder: string, room: string, bytes: Uint8Array): string {
  const time = new Date().toISOString().replace(/[-:.]/g, "");
  const label = room.replace(
    /[^a-zA-Z\d-]/gu,
    (letter) => `_${letter.codePointAt(0)!.toString(16)}_`,
  );
  const name = `crash-${time}-${label.slice(0, MAX_LABEL_LENGTH)}.replay`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), bytes);

  const keptRooms = [FILE_NAME.exec(name)![1]];
  for (const other of readdirSync(folder).sort().reverse()) {
    const otherRoom = FILE_NAME.exec(other)?.[1];
    if (otherRoom === undefined || other === name) continue;
    const count = keptRooms.filter((kept) => kept === otherRoom).length;
    if (keptRooms.length < MAX_FILES && count < MAX_FILES_PER_ROOM) keptRooms.push(otherRoom);
    else rmSync(join(folder, other), { force: true });
  }
  return join(folder, name);
}

/** The room that a recording's file is named after, unless it was renamed or the name was cut. */
export function roomOfRecording(path: string): string | undefined {
  const label = FILE_NAME.exec(basename(path))?.[1];
  if (label === undefined || label.length >= MAX_LABEL_LENGTH) return undefined;
  return label.replace(/_([\da-f]{1,5})_/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));
}
