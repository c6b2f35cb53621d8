const WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Shows progress on stderr: as a bar in a terminal, and otherwise as a line for each tenth. */
export class ProgressBar {
  readonly #isTerminal = Deno.stderr.isTerminal();

  show(label: string, done: number, total: number, note = ""): void {
    const text = `${label} ${done} of ${total}${note && `, ${note}`}`;
    if (this.#isTerminal) {
      const bar = "#".repeat(Math.floor(WIDTH * done / total)).padEnd(WIDTH, "-");
      write(`${CLEAR_LINE}[${bar}] ${text}`);
    } else if (done > 0 && (done === total || done % Math.ceil(total / 10) === 0)) {
      write(`${text}\n`);
    }
  }

  clear(): void {
    if (this.#isTerminal) write(CLEAR_LINE);
  }
}

function write(text: string): void {
  Deno.stderr.writeSync(new TextEncoder().encode(text));
}
