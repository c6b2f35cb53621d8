import { runSeeds } from "@basalt/core/batch";
import type { SeedResult } from "../play_seed.ts";
import type { Level } from "../shared/level.ts";
import { describeOutcome } from "./narrate.ts";

/** Plays `count` seeds on all cores. Progress goes to stderr, so that stdout is the same every time. */
export async function printWinRate(level: Level, firstSeed: number, count: number): Promise<void> {
  const seeds = Array.from({ length: count }, (_, index) => firstSeed + index);
  const results = await runSeeds<SeedResult>({
    module: new URL("../play_seed.ts", import.meta.url),
    seeds,
    input: level,
    onProgress({ done, total }) {
      if (done % Math.ceil(total / 10) === 0) console.error(`Played ${done} of ${total}`);
    },
  });
  results.forEach((result, index) => {
    console.log(`Seed ${seeds[index]}: ${describeOutcome(result)}, digest ${result.digest}`);
  });
  const wins = results.filter(({ result }) => result === "won").length;
  console.log(
    `${level.name}: won ${wins} of ${count}, a win rate of ${(100 * wins / count).toFixed(1)}%`,
  );
}
