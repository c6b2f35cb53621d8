import { type Job, playSeed, type Reply } from "./play_seed.ts";
// Deno caches and vendors only what is imported, and a Worker's URL does not count.
import "./worker.ts";

/** Plays one job at a time. */
export interface Executor {
  play(job: Job): Promise<unknown>;
  stop(): void;
}

/** Copies data as a worker would, and yields between seeds so that an abort can be handled. */
export const THIS_THREAD: Executor = {
  async play(job) {
    const result = structuredClone(await playSeed(structuredClone(job)));
    await new Promise((resolve) => setTimeout(resolve));
    return result;
  },
  stop() {},
};

/** Starts an executor on a thread of its own. */
export function startThread(): Executor {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return {
    play: (job) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<Reply>) =>
          "error" in data ? reject(data.error) : resolve(data.result);
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error(event.message));
        };
        worker.postMessage(job);
      }),
    stop: () => worker.terminate(),
  };
}
