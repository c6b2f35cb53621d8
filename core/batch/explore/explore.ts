import { isDeepStrictEqual } from "node:util";
import { checkOptions, refuse } from "../../errors/checks.ts";
import { checkSeed } from "../../math/random_seed.ts";
import { runJobs } from "../run_jobs.ts";
import type { Runner } from "../runner.ts";
import { checkBetween, checkJob, type RunSize, type SeedResult } from "./explore_seed.ts";
import type { ExploreFailure } from "./failure.ts";
import type { Finding } from "./finding.ts";
import { writeReport, writeTest } from "./test_source.ts";

const MAX_SEEDS = 1_000_000;
/** Further failures are recorded and reported, but not shrunk. */
const MAX_SHRUNK_FAILURES = 10;

/** Options for {@linkcode explore}. */
export interface ExploreOptions {
  /** The full URL of a module whose exports are an `ExploreModule`. */
  readonly module: URL | string;
  /** How many seeds to play, from 1 on, or a list of them. By default 100. */
  readonly seeds?: number | readonly (number | string)[];
  /** The most ticks to play of each seed. By default 3,600. */
  readonly ticks?: number;
  /** JSON data for the module's `features` function, such as a level. */
  readonly input?: unknown;
  /** How many times each seed is saved and loaded, to look for a desync. By default 2. */
  readonly saves?: number;
  /** The most runs to spend on shrinking each failure. By default 400. */
  readonly shrinkRuns?: number;
  /** The number of workers. By default one per core. With 0, seeds run on this thread. */
  readonly workers?: number;
  /** Where the seeds run, such as `bullmq({ url })`. With one, `workers` is not used. */
  readonly runner?: Runner;
  /** Runs as each seed finishes, and before and after each failure is shrunk. */
  readonly onProgress?: (progress: ExploreProgress) => void;
  /** Stops the search, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** How far {@linkcode explore} has got. */
export interface ExploreProgress {
  /** It first plays the seeds, and then shrinks the failures. */
  readonly phase: "playing" | "shrinking";
  /** How many seeds or failures are done. */
  readonly done: number;
  /** How many seeds or failures there are. */
  readonly total: number;
  /** How many distinct failures have been found. */
  readonly failures: number;
}

/**
 * Plays a game with random input, and looks for a thrown error, a broken invariant, NaN in the state
 * and a desync after a save and load. It returns the first failure, shrunk, or `undefined` if there is
 * none. The result does not depend on the number of workers.
 *
 * ```ts
 * import { explore } from "@basalt/core/batch";
 * import { assertEquals } from "@std/assert";
 *
 * // Usually a file: new URL("./explore.ts", import.meta.url).
 * const module = `data:text/javascript,export const features = [];
 *   export const invariants = { "it is early": (world) => world.tick < 5 };`;
 * const failure = await explore({ module, seeds: 3, ticks: 60, workers: 0 });
 * assertEquals(failure?.message, 'The invariant "it is early" is broken');
 * assertEquals(failure?.seeds, [1, 2, 3]);
 * ```
 */
export async function explore(options: ExploreOptions): Promise<ExploreFailure | undefined> {
  checkOptions("explore", options, [
    "module",
    "seeds",
    "ticks",
    "input",
    "saves",
    "shrinkRuns",
    "workers",
    "runner",
    "onProgress",
    "signal",
  ]);
  const { module, ticks = 3600, input, saves = 2, shrinkRuns = 400, onProgress } = options;
  const { workers, runner, signal } = options;
  const seeds = listSeeds(options.seeds ?? 100);
  const job = { ticks, saves, input };
  checkJob({ ...job, shrinkRuns });
  checkInput(input);
  const batch = { module, task: "explore", workers, runner, signal } as const;

  const keys = new Set<string>();
  const results = await runJobs<SeedResult>({
    ...batch,
    seeds,
    input: job,
    onProgress({ done, total, result: { finding } }) {
      if (finding) keys.add(finding.key);
      onProgress?.({ phase: "playing", done, total, failures: keys.size });
    },
  });
  const groups = groupFindings(seeds, results);
  if (groups.length === 0) return undefined;

  let done = 0;
  const total = groups.length;
  const showProgress = () => onProgress?.({ phase: "shrinking", done, total, failures: total });
  const shrinkAll = (some: readonly Group[], shrinkRuns: number) =>
    runJobs<SeedResult>({
      ...batch,
      seeds: some.map(({ seed }) => seed),
      input: { ...job, shrinkRuns },
      onProgress() {
        done++;
        showProgress();
      },
    });
  showProgress();
  const shrunk = [
    ...await shrinkAll(groups.slice(0, MAX_SHRUNK_FAILURES), shrinkRuns),
    ...await shrinkAll(groups.slice(MAX_SHRUNK_FAILURES), 0),
  ];
  const [first, ...others] = groups.map((group, index) =>
    failureOf(String(module), input, group, shrunk[index])
  );
  return { ...first, others };
}

function listSeeds(seeds: NonNullable<ExploreOptions["seeds"]>): readonly (number | string)[] {
  if (!Array.isArray(seeds)) {
    checkBetween("seeds", seeds as number, 1, MAX_SEEDS);
    return Array.from({ length: seeds as number }, (_, index) => index + 1);
  }
  checkBetween("the number of seeds", seeds.length, 1, MAX_SEEDS);
  for (const seed of seeds) checkSeed("explore", "a seed", seed);
  return [...new Set(seeds)];
}

/** The printed test holds the input as JSON. */
function checkInput(input: unknown): void {
  try {
    if (input === undefined || isDeepStrictEqual(JSON.parse(JSON.stringify(input)), input)) return;
  } catch {
    // It has a cycle or a bigint, or is a function.
  }
  refuse("explore", "input", "plain JSON data", input);
}

/** The seeds that met one failure, and what the soonest of them found. */
interface Group {
  readonly seeds: (number | string)[];
  seed: number | string;
  finding: Finding;
  size: RunSize;
}

function groupFindings(seeds: readonly (number | string)[], results: SeedResult[]): Group[] {
  const groups = new Map<string, Group>();
  results.forEach(({ finding, size }, index) => {
    if (!finding) return;
    const seed = seeds[index];
    const group = groups.get(finding.key) ?? { seeds: [], seed, finding, size };
    groups.set(finding.key, group);
    group.seeds.push(seed);
    if (size.ticks < group.size.ticks) Object.assign(group, { seed, finding, size });
  });
  return [...groups.values()];
}

function failureOf(url: string, input: unknown, group: Group, result: SeedResult): ExploreFailure {
  const { size, recording, inputLines, isRepeatable } = result.shrunk!;
  const isSame = result.finding?.key === group.finding.key;
  const { kind, message, stack, saveAt } = isSame ? result.finding! : group.finding;
  const failure = {
    kind,
    message,
    stack,
    seeds: group.seeds,
    seed: group.seed,
    saveAt,
    recording,
    original: group.size,
    shrunk: size,
    isRepeatable: isSame && isRepeatable,
  };
  const test = writeTest(url, input, failure);
  return { ...failure, test, report: writeReport(failure, inputLines, test), others: [] };
}
