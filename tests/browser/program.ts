/** Runs a program beside a test. */
export interface Program extends AsyncDisposable {
  readonly process: Deno.ChildProcess;
  /** All that it has printed so far. */
  readonly output: string;
  /** Waits until its output matches, and fails if it ends first. */
  says(pattern: RegExp): Promise<RegExpMatchArray>;
  /** Sends a signal, if it still runs, and gives its exit code. */
  end(signal?: Deno.Signal): Promise<number>;
}

export function startProgram(args: string[], command = Deno.execPath()): Program {
  const process = new Deno.Command(command, {
    args,
    env: { NO_COLOR: "1" },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  let output = "";
  let hasEnded = false;
  let news = Promise.withResolvers<void>();
  const tell = () => {
    news.resolve();
    news = Promise.withResolvers();
  };
  const read = async (stream: ReadableStream<BufferSource>) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      output += text;
      tell();
    }
  };
  process.status.then(() => hasEnded = true);
  let isSilent = false;
  const done = Promise.all([process.status, read(process.stdout), read(process.stderr)])
    .finally(() => (isSilent = true, tell()));
  const end = async (signal: Deno.Signal = "SIGTERM") => {
    if (!hasEnded) process.kill(signal);
    return (await done)[0].code;
  };
  return {
    process,
    get output() {
      return output;
    },
    async says(pattern) {
      while (!pattern.test(output)) {
        if (isSilent) throw new Error(`It ended without saying ${pattern}:\n${output}`);
        await news.promise;
      }
      return output.match(pattern)!;
    },
    end,
    [Symbol.asyncDispose]: async () => void await end(),
  };
}
