import { oneLine } from "./one_line.ts";

export const BAD_FILE = 1;
export const BAD_ARGUMENTS = 2;

export function exit(code: number, message: string): never {
  console.error(oneLine(message));
  Deno.exit(code);
}

/** Reads the user's input. A mistake in that gets one line; a bug in the game keeps its stack. */
export function orExit<T>(code: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    exit(code, (error as Error).message);
  }
}
