import { readLimited, userPath, withFile } from "../../common/cli/files.ts";
import { MAX_LEVEL_BYTES } from "../level/limits.ts";
import { parseLevel } from "../level/parse_level.ts";
import type { Level } from "../shared/level.ts";

const DEFAULT_LEVEL = new URL("../levels/meadow.json", import.meta.url);

/** Reads the level at a path that the user typed, or else the default one. */
export function readLevel(path: string | undefined): Level {
  const file = path === undefined ? DEFAULT_LEVEL : userPath(path);
  return withFile("load level", file, () => parseLevel(readLimited(file, MAX_LEVEL_BYTES)));
}
