/**
 * A batch's worker. It replies to each job with a result or an error.
 *
 * @module
 */
import { messageOf } from "../errors/checks.ts";
import { type Job, playSeed, type Reply } from "./play_seed.ts";

const scope = globalThis as unknown as {
  onmessage: (event: MessageEvent<Job>) => void;
  postMessage(reply: Reply): void;
};

async function handleJob({ data: job }: MessageEvent<Job>): Promise<void> {
  try {
    scope.postMessage({ result: await playSeed(job) });
  } catch (error) {
    // Send only the message and the stack, because the thrown value may not be cloneable.
    scope.postMessage({
      error: Object.assign(new Error(messageOf(error)), { stack: (error as Error)?.stack }),
    });
  }
}

/** `Deno.exit` ends only this thread, and tells nobody, so the batch would wait for ever. */
function reportExit(): void {
  const { exit } = Deno;
  Deno.exit = (code) => {
    scope.postMessage({ error: new Error(`it called Deno.exit(${code ?? ""})`), hasExited: true });
    return exit(code);
  };
}

if (import.meta.main) {
  scope.onmessage = handleJob;
  if ("Deno" in globalThis) reportExit();
}
