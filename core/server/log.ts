/** The server's log. Each entry is one line, whatever a client or a file put into it. A stack may follow. */

const WINDOW_SECONDS = 60;
const MAX_REPEATS = 10;
const MAX_LINES = 200;

/** Makes text safe to print: one short line, with no control characters. */
export function oneLine(text: string): string {
  const line = text.replace(/[\r\n\t]+/g, " ").replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (control) => `\\u{${control.codePointAt(0)!.toString(16)}}`,
  );
  return line.length > 900 ? `${line.slice(0, 600)}...${line.slice(-300)}` : line;
}

/** Quotes a client's text, so that it cannot pass for the server's own words. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}...` : text);
}

/** The lines that say where an error was first thrown, without its message, which may be a client's. */
export function stackOf(error: unknown): string[] {
  const seen = new Set<Error>();
  let lines: string[] = [];
  while (error instanceof Error && !seen.has(error)) {
    seen.add(error);
    const frames = String(error.stack).replace(error.message, "").split("\n").slice(1)
      .filter((line) => line.startsWith("    at "));
    if (frames.length > 0) lines = frames;
    error = error instanceof AggregateError ? error.errors[0] : error.cause;
  }
  return lines.map(oneLine);
}

export class Log {
  readonly #output: (line: string) => void;
  /** How often each limited line was written in this window. */
  readonly #counts = new Map<string, number>();
  #written = 0;
  #omitted = 0;
  #seconds = 0;

  constructor(output: (line: string) => void) {
    this.#output = output;
  }

  /** An error's stack follows the line. */
  write(line: string, error?: unknown): void {
    this.#output(oneLine(line));
    for (const frame of stackOf(error)) this.#output(frame);
  }

  /** For a line that a stranger can cause at any rate. Those over the limits are only counted. */
  writeLimited(line: string, maxRepeats: number = MAX_REPEATS, error?: unknown): void {
    const count = this.#counts.get(line) ?? 0;
    if (count >= maxRepeats || this.#written >= MAX_LINES) return void this.#omitted++;
    this.#counts.set(line, count + 1);
    this.#written++;
    this.write(line, error);
  }

  /** As `writeLimited`, with the stack the first time in each window. */
  writeError(line: string, error: unknown): void {
    this.writeLimited(line, MAX_REPEATS, this.#counts.has(line) ? undefined : error);
  }

  advance(seconds: number): void {
    this.#seconds += seconds;
    if (this.#seconds >= WINDOW_SECONDS) this.endWindow();
  }

  endWindow(): void {
    if (this.#omitted > 0) this.write(`Refusals left out of the log: ${this.#omitted}`);
    this.#counts.clear();
    this.#written = this.#omitted = this.#seconds = 0;
  }
}
