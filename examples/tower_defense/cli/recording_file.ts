import { Game, MAX_FILE_BYTES, type Replay } from "@basalt/core";
import { isDeepStrictEqual } from "node:util";
import { type FileKind, readLimited, userPath, withFile } from "../../common/cli/files.ts";
import { towerDefense } from "../game.ts";
import { checkLevel } from "../level/parse_level.ts";
import { type Level, levelOf } from "../shared/level.ts";

export const RECORDING: FileKind = {
  action: "record to",
  noun: "a recording",
  signature: "BASALTRC",
};

/** Puts a game at the start of a recording. If the user named a level, it must be the recorded one. */
export function openRecording(
  game: Game,
  path: string,
  level: Level | undefined,
  check = true,
): Replay {
  const file = userPath(path);
  return withFile("open", file, () => {
    const replay = game.replay(readLimited(file, MAX_FILE_BYTES), { untilTick: 0, check });
    const recorded = checkLevel(levelOf(game.world));
    if (level && !isDeepStrictEqual(level, recorded)) {
      throw new Error(`it holds another level, ${recorded.name}. Leave out the level file`);
    }
    return replay;
  });
}

/** The bot's recordings hold its state, which a game without it refuses. So it does a bad file. */
export function isPlayedByPerson(path: string, level: Level): boolean {
  using game = Game.boot({ features: towerDefense(level) });
  try {
    openRecording(game, path, undefined);
    return true;
  } catch {
    return false;
  }
}
