/** `--explore`. Progress goes to stderr, so that stdout is the same every time. */
import { explore, replayFailure } from "@basalt/core/batch";
import type { Arguments } from "./arguments.ts";
import { exit, FOUND_BUG } from "./exit.ts";
import { checkWritable, RECORDING, writeAtomically } from "./files.ts";
import { DEFAULT_EXPLORED_SEEDS } from "./flags.ts";
import type { Options, Run } from "./options.ts";
import { ProgressBar } from "./progress_bar.ts";
import { nameOf } from "./report.ts";

export async function exploreGame(options: Options, run: Run, args: Arguments): Promise<void> {
  const { seeds: count = DEFAULT_EXPLORED_SEEDS, ticks, record } = args;
  if (record !== undefined) checkWritable(record, RECORDING);
  const bar = new ProgressBar();
  bar.show("Explored", 0, count);
  const first = await explore({
    module: options.explore!.module,
    seeds: Array.from({ length: count }, (_, index) => run.seed + index),
    ticks,
    input: options.explore!.input?.(run),
    onProgress({ phase, done, total, failures }) {
      if (phase === "shrinking") bar.show("Shrunk", done, total);
      else bar.show("Explored", done, total, failures > 0 ? plural(failures, "failure") : "");
    },
  }).finally(() => bar.clear());

  const failures = first ? [first, ...first.others] : [];
  failures.forEach(({ report }, index) => {
    console.log("%s", `Failure ${index + 1} of ${failures.length}: ${report}`);
  });
  const found = first ? plural(failures.length, "failure") : "no failure";
  const searched = `${plural(count, "seed")} of up to ${plural(ticks, "tick")}`;
  console.log("%s", `${nameOf(options, run)}: ${found} in ${searched}`);
  if (!first) return;
  if (record !== undefined) writeAtomically(record, RECORDING, first.recording);
  Deno.exit(FOUND_BUG);
}

/** Plays a recording from `--explore` with the checks, which an ordinary replay does not have. */
export async function checkFailure(options: Options, run: Run, args: Arguments): Promise<void> {
  const { explore } = options;
  if (!explore || !run.recording || !args.check) return;
  const result = await replayFailure(await import(explore.module.href), run.recording, {
    input: explore.input?.(run),
    untilTick: args.ticks === Infinity ? undefined : args.ticks,
  });
  if (!result) return;
  const limit = args.ticks === Infinity ? "" : ` up to tick ${args.ticks}`;
  if (result.kind === "fixed") console.log(`The checks of --explore found no failure${limit}`);
  else exit(FOUND_BUG, `The replay fails at tick ${result.tick}: ${result.message}`);
}

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
