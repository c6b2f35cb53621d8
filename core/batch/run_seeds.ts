import { checkOptions } from "../errors/checks.ts";
import { type BatchOptions, runJobs } from "./run_jobs.ts";

const OPTIONS = ["module", "seeds", "input", "workers", "runner", "onProgress", "signal"];

/**
 * Plays each seed, and returns the results in the order of the seeds, regardless of the number of
 * workers. If a seed throws, the batch stops and rejects with an error that names the seed. Workers
 * need permission to read the module and its imports.
 */
export async function runSeeds<Result = unknown>(options: BatchOptions<Result>): Promise<Result[]> {
  checkOptions("run seeds", options, OPTIONS);
  const { module, seeds, input, workers, runner, onProgress, signal } = options;
  return await runJobs({ module, task: "play", seeds, input, workers, runner, onProgress, signal });
}
