import { resolve } from "node:path";
import { LevelError } from "../level/level_error.ts";
import { MAX_LEVEL_BYTES } from "../level/limits.ts";
import { parseLevel } from "../level/parse_level.ts";
import type { Level } from "../shared/level.ts";

const DEFAULT_LEVEL = new URL("../levels/meadow.json", import.meta.url);

/** Reads the level at a path that the user typed, or else the default one. */
export function readLevel(path: string | undefined): Level {
  // `deno task` moves to the project's root, and leaves the user's own folder in INIT_CWD.
  const file = path === undefined ? DEFAULT_LEVEL : resolve(Deno.env.get("INIT_CWD") ?? "", path);
  try {
    const { isFile, size } = Deno.statSync(file);
    if (!isFile) throw new LevelError("it is not a file");
    if (size > MAX_LEVEL_BYTES) {
      throw new LevelError(`it has ${size} bytes, and the limit is ${MAX_LEVEL_BYTES}`);
    }
    return parseLevel(Deno.readFileSync(file));
  } catch (cause) {
    const problem = cause instanceof Deno.errors.NotFound
      ? "there is no such file"
      : (cause as Error).message;
    throw new LevelError(`Cannot load level ${file}: ${problem}`, { cause });
  }
}
