import { type Game, MAX_FILE_BYTES, type Replay } from "@basalt/core";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { checkLevel } from "../level/parse_level.ts";
import { type Level, levelOf } from "../shared/level.ts";
import { readLimited, userPath, withFile } from "./files.ts";

const SIGNATURE = "BASALTRC";

/** Puts a game at the start of a recording. If the user named a level, it must be the recorded one. */
export function openRecording(game: Game, path: string, level: Level | undefined): Replay {
  const file = userPath(path);
  return withFile("open", file, () => {
    const replay = game.replay(readLimited(file, MAX_FILE_BYTES), { untilTick: 0 });
    const recorded = checkLevel(levelOf(game.world));
    if (level && !isDeepStrictEqual(level, recorded)) {
      throw new Error(`it holds another level, ${recorded.name}. Leave out the level file`);
    }
    return replay;
  });
}

/** Refuses, before a game is played, a path that has no folder or that holds some other file. */
export function checkWritable(path: string): void {
  const file = userPath(path);
  withFile("record to", file, () => {
    Deno.statSync(dirname(file));
    try {
      const start = readLimited(file, MAX_FILE_BYTES).subarray(0, SIGNATURE.length);
      if (!SIGNATURE.startsWith(String.fromCharCode(...start))) {
        throw new Error("it exists, and is not a recording");
      }
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    }
  });
}

/** By way of another file, so that a failed write leaves an earlier recording whole. */
export function writeRecording(path: string, bytes: Uint8Array): void {
  const file = userPath(path), partial = `${file}.${Deno.pid}.partial`;
  withFile("record to", file, () => {
    Deno.writeFileSync(partial, bytes);
    Deno.renameSync(partial, file);
  });
}
