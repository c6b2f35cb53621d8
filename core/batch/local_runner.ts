import { type Executor, startThread, THIS_THREAD } from "./executor.ts";
import type { Batch, Runner } from "./runner.ts";

/** Plays batches on `workers` threads of this process, or with 0 on this thread. */
export function localRunner(workers: number): Runner {
  return { run: (batch) => runLocally(batch, workers) };
}

async function runLocally(batch: Batch, workers: number): Promise<void> {
  const { module, task, seeds, input, signal } = batch;
  let next = 0;
  async function drain(executor: Executor): Promise<void> {
    while (next < seeds.length && !signal.aborted) {
      const index = next++;
      await executor.play({ module, task, seed: seeds[index], input }).then(
        (result) => batch.finish(index, result),
        (cause) => batch.fail(index, cause),
      );
    }
  }

  const executors = workers === 0
    ? [THIS_THREAD]
    : Array.from({ length: Math.min(workers, seeds.length) }, startThread);
  const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
  await Promise.race([aborted, Promise.all(executors.map(drain))]);
  for (const executor of executors) executor.stop();
}
