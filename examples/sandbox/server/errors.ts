/** The server's own, since `@basalt/dev/headless` would bring a renderer into its executable. */

export const BAD_FILE = 1;
export const BAD_ARGUMENTS = 2;
export const CANNOT_LISTEN = 3;

/** Runs a job. If it fails, prints one line and ends the process. */
export async function orExit<T>(code: number, job: () => T | Promise<T>): Promise<T> {
  try {
    return await job();
  } catch (error) {
    console.error(oneLine((error as Error).message));
    Deno.exit(code);
  }
}

/** Runs a job, and has its error say what was being done to which file or address. */
export function attempt<T>(action: string, job: () => T): T {
  try {
    return job();
  } catch (cause) {
    const isMissing = cause instanceof Deno.errors.NotFound;
    const problem = isMissing ? "there is no such file or folder" : (cause as Error).message;
    throw new Error(`Cannot ${action}: ${problem}`, { cause });
  }
}

/** Makes text from a file or a client safe to print: one short line, with no control characters. */
export function oneLine(text: string): string {
  const line = text.replace(/[\r\n\t]+/g, " ").replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (control) => `\\u{${control.codePointAt(0)!.toString(16)}}`,
  );
  return line.length > 450 ? `${line.slice(0, 300)}...${line.slice(-150)}` : line;
}
