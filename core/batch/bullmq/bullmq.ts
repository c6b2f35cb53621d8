import { checkOptions, refuse } from "../../errors/checks.ts";
import type { Runner } from "../runner.ts";
import { parseAddress } from "./address.ts";
import { runOnQueue } from "./caller.ts";

/** Options for {@linkcode bullmq}. */
export interface BullmqOptions {
  /** The server, as `redis://user:password@host:port/database`, or `rediss://` for TLS. */
  readonly url: string | URL;
  /**
   * How long a batch waits while no worker has its version of the module, before it fails. By
   * default 30. It may be `Infinity`.
   */
  readonly waitSeconds?: number;
  /** Receives the notice that a batch is waiting for a worker. By default `console.warn`. */
  readonly onNotice?: (message: string) => void;
}

/**
 * Makes a runner for `runSeeds` and `explore` that sends the seeds to workers on other machines.
 * Each batch opens its own connections and closes them, so there is nothing to dispose of.
 *
 * ```ts
 * import { bullmq } from "@basalt/core/batch/bullmq";
 *
 * const runner = bullmq({ url: "redis://queue.example:6379", waitSeconds: 300 });
 * ```
 */
export function bullmq(options: BullmqOptions): Runner {
  const action = "make a BullMQ runner";
  // The usual check would print the string, which may hold a password.
  if (typeof options === "string" || options instanceof URL) {
    throw new TypeError(`Cannot ${action}: the URL goes in an object, as in bullmq({ url })`);
  }
  checkOptions(action, options, ["url", "waitSeconds", "onNotice"]);
  const { waitSeconds = 30, onNotice = (message: string) => console.warn(message) } = options;
  const address = parseAddress(action, options.url);
  if (typeof waitSeconds !== "number" || !(waitSeconds >= 0)) {
    refuse(action, "waitSeconds", "a number, 0 or more", waitSeconds);
  }
  if (typeof onNotice !== "function") refuse(action, "onNotice", "a function", onNotice);
  return { run: (batch) => runOnQueue(batch, { address, waitSeconds, onNotice }) };
}
