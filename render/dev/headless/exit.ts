import { messageOf } from "@basalt/core/support";

export const BAD_FILE = 1;
export const BAD_ARGUMENTS = 2;
export const DIVERGED = 3;
export const FOUND_BUG = 4;

/** How much of each end of a long message is kept. */
const HEAD = 300;
const TAIL = 150;

export function exit(code: number, message: string): never {
  console.error(oneLine(message));
  Deno.exit(code);
}

/** For reading the user's input. A mistake in that gets one line; a bug in the game keeps its stack. */
export function orExit<T>(code: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    exit(code, messageOf(error));
  }
}

/** Makes a message that quotes a file or an argument safe to print: one short line, no controls. */
function oneLine(message: string): string {
  const line = message.replace(/[\r\n\t]+/g, " ").replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (control) => `\\u{${control.codePointAt(0)!.toString(16)}}`,
  );
  // The field's name is near the start and the advice at the end, so a long quote loses its middle.
  return line.length > HEAD + TAIL ? `${line.slice(0, HEAD)}...${line.slice(-TAIL)}` : line;
}
