import { parseArguments, USAGE } from "./cli/arguments.ts";
import { oneLine } from "./cli/one_line.ts";
import { play } from "./cli/play.ts";
import { readLevel } from "./cli/read_level.ts";

/** Reads the user's input. A mistake in that gets one line; a bug in the game keeps its stack. */
function orExit<T>(code: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    console.error(oneLine((error as Error).message));
    Deno.exit(code);
  }
}

if (import.meta.main) {
  const args = orExit(2, () => parseArguments(Deno.args));
  if (args.help) console.log(USAGE);
  else play(orExit(1, () => readLevel(args.levelPath)), args);
}
