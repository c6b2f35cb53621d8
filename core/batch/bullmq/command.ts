/** The command line of a worker. */
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { checkWhole, messageOf } from "../../errors/checks.ts";
import { parseAddress } from "./address.ts";
import { runWorker } from "./queue_worker.ts";

const USAGE = `Usage: deno run -A @basalt/core/batch/bullmq --url URL [--workers N] MODULE

Plays seeds of MODULE for runSeeds and explore, until it is stopped.

  --url URL    the Redis or Valkey server, such as redis://:password@host:6379.
               Set BASALT_REDIS_URL instead to keep a password out of the process list
  --workers N  how many seeds to play at once. By default, one for each core`;

/** Gives the exit code. */
export async function runCommand(args: string[]): Promise<number> {
  try {
    await start(args);
    return 0;
  } catch (error) {
    console.error(messageOf(error));
    return 1;
  }
}

async function start(args: string[]): Promise<void> {
  const action = "start a worker";
  const { values, positionals } = parseArgs({
    args,
    options: {
      url: { type: "string" },
      workers: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  const url = values.url ?? Deno.env.get("BASALT_REDIS_URL");
  const [path] = positionals;
  if (url === undefined || positionals.length !== 1 || /^rediss?:/.test(path)) {
    throw new Error(`Cannot ${action}: it needs --url and one module\n\n${USAGE}`);
  }
  const address = parseAddress(action, url);
  const threads = Number(values.workers ?? navigator.hardwareConcurrency);
  checkWhole(action, "--workers", threads, 1);
  // A single letter before the colon is a drive on Windows.
  const module = /^[a-z]{2,}:/i.test(path) ? path : pathToFileURL(path).href;

  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    Deno.addSignalListener(name, () => stop.signal.aborted ? Deno.exit(1) : stop.abort());
  }
  await runWorker({ address, module, threads, signal: stop.signal, log: console.log });
  console.log("Stopped");
}
