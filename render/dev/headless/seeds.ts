/**
 * `--seeds`. Functions cannot be sent to a worker, so each worker imports the game's own module, whose
 * call of `runHeadless` then only registers the game here.
 */
import { runSeeds } from "@basalt/core/batch";
import type { Arguments } from "./arguments.ts";
import type { FlagValues, Options, Run } from "./options.ts";
import { boot, play } from "./playback.ts";
import { nameOf } from "./report.ts";

/** What a worker needs besides the seed. */
interface Job {
  readonly moduleUrl: string;
  readonly ticks: number;
  readonly flags: FlagValues;
  readonly path: string | undefined;
  /** Those of the input file. What they parse to may be something that cannot be copied. */
  readonly bytes?: Uint8Array | undefined;
}

interface Result {
  readonly summary: string;
  readonly digest: string;
  readonly isWon: boolean;
}

const gamesByModule = new Map<string, Options>();

export function registerGame(moduleUrl: string, options: Options): void {
  gamesByModule.set(moduleUrl, options);
}

/** Progress goes to stderr, so that stdout is the same every time. */
export async function playSeeds(
  options: Options,
  run: Run,
  { seeds: count = 1, ticks, flags, path }: Arguments,
  source: Pick<Job, "moduleUrl" | "bytes">,
): Promise<void> {
  const seeds = Array.from({ length: count }, (_, index) => run.seed + index);
  const results = await runSeeds<Result>({
    module: import.meta.url,
    seeds,
    input: { ...source, ticks, flags, path } satisfies Job,
    onProgress({ done, total }) {
      if (done % Math.ceil(total / 10) === 0) console.error(`Played ${done} of ${total}`);
    },
  });
  results.forEach(({ summary, digest }, index) => {
    console.log(`Seed ${seeds[index]}: ${summary}, digest ${digest}`);
  });
  if (!options.isWon) return;
  const wins = results.filter(({ isWon }) => isWon).length;
  const rate = (100 * wins / count).toFixed(1);
  console.log(`${nameOf(options, run)}: won ${wins} of ${count}, a win rate of ${rate}%`);
}

/** What `runSeeds` calls in a worker. */
export default async function playSeed(seed: number, job: Job): Promise<Result> {
  const { moduleUrl, ticks, flags, path, bytes } = job;
  await import(moduleUrl);
  const options = gamesByModule.get(moduleUrl);
  if (options === undefined) {
    throw new Error(
      `importing ${moduleUrl} did not call runHeadless. Call it at the top level, outside any "if (import.meta.main)"`,
    );
  }
  const file = options.file?.parse(bytes!);
  using game = await boot(options, { seed, flags, file, path, recording: undefined });
  const { world } = game;
  play(game, options, { untilTick: ticks });
  return {
    summary: options.outcome?.(world)?.replaceAll("\n", ", ") ?? `${world.tick} ticks`,
    digest: game.digest(),
    isWon: options.isWon?.(world) ?? false,
  };
}
