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

/** An executor on a thread of its own. Stopping it rejects the job that it is playing. */
export interface Thread extends Executor {
  /** False once it has been stopped, or has ended by itself. */
  readonly isRunning: boolean;
}

export function startThread(): Thread {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  let current: PromiseWithResolvers<unknown> | undefined;
  let ending: unknown;
  function end(reason: unknown): void {
    ending ??= reason;
    worker.terminate();
    current?.reject(ending);
  }
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (!("error" in data)) current?.resolve(data.result);
    else if (data.hasExited) end(data.error);
    else current?.reject(data.error);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    end(new Error(event.message));
  };
  return {
    get isRunning() {
      return ending === undefined;
    },
    async play(job) {
      if (ending) throw ending;
      worker.postMessage(job);
      current = Promise.withResolvers();
      return await current.promise;
    },
    stop: () => end(new Error("its thread was stopped")),
  };
}
