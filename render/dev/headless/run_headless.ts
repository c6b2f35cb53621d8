import { MAX_FILE_BYTES } from "@basalt/core";
import { type Arguments, parseArguments } from "./arguments.ts";
import { checkCall } from "./check_options.ts";
import { BAD_ARGUMENTS, BAD_FILE, DIVERGED, exit, orExit } from "./exit.ts";
import { checkFailure, exploreGame } from "./explore.ts";
import { checkWritable, PNG, readLimited, RECORDING, withFile, writeAtomically } from "./files.ts";
import { helpOf } from "./flags.ts";
import type { HeadlessOptions, Options, Run } from "./options.ts";
import { boot, openReplay, play } from "./playback.ts";
import { defaultReport } from "./report.ts";
import { TickPicker, writeScreenshot } from "./screenshot.ts";
import { playSeeds, registerGame } from "./seeds.ts";

/**
 * Reads `Deno.args`, plays the game as they say, and prints a report. For a mistake of the user's it
 * prints one line and ends the process: with 1 for a bad file, 2 for bad arguments, and 3 for a replay
 * that diverges. It ends with 4 if `--explore` finds a bug, or `--replay` meets that bug again.
 *
 * Call it at the top level of a module, with that module's `import.meta`. It plays only if the module
 * is the main one, so tests and the workers of `--seeds` can import it.
 *
 * ```ts
 * import { runHeadless } from "@basalt/dev/headless";
 *
 * await runHeadless(import.meta, {
 *   name: "Empty world",
 *   flags: { rate: { default: 60, help: "steps in a second" } },
 *   ticks: 600,
 *   features: () => [],
 *   gameOptions: ({ flags }) => ({ fixedDelta: 1 / flags.rate }),
 * });
 * ```
 */
export async function runHeadless<Flags, Content = undefined>(
  meta: ImportMeta,
  game: HeadlessOptions<Flags, Content>,
): Promise<void> {
  const options = game as unknown as Options;
  checkCall(meta, options);
  if (!meta.main) return registerGame(meta.url, options);

  const args = orExit(BAD_ARGUMENTS, () => parseArguments(options, Deno.args));
  if (args.help) return console.log(helpOf(options, meta.url));
  const { seed, flags, path, replay } = args;
  const { bytes, file } = readInput(options, path);
  const recording = replay === undefined
    ? undefined
    : withFile("open", replay, (file) => readLimited(file, MAX_FILE_BYTES));
  const run: Run = { seed, flags, file, path, recording };
  if (args.explore) await exploreGame(options, run, args);
  else if (args.seeds === undefined) await playOne(options, run, args);
  else await playSeeds(options, run, args, { moduleUrl: meta.url, bytes });
}

function readInput(
  { file: input }: Options,
  path: string | undefined,
): { bytes?: Uint8Array; file?: unknown } {
  if (input === undefined) return {};
  return withFile(`load ${input.noun}`, path ?? input.default, (file) => {
    const bytes = readLimited(file, input.maxBytes);
    return { bytes, file: input.parse(bytes) };
  });
}

async function playOne(options: Options, run: Run, args: Arguments): Promise<void> {
  const { record, screenshot } = args;
  if (record !== undefined) checkWritable(record, RECORDING);
  if (screenshot !== undefined) checkWritable(screenshot, PNG);

  using game = await boot(options, run);
  game.profiler.enabled = args.profile;
  const replay = openReplay(game, options, run, args);
  const recorder = record === undefined ? undefined : game.record();
  const picker = screenshot === undefined ? undefined : new TickPicker(game.world, options);
  const report = options.report?.(game, run) ?? defaultReport(game, options, run);
  play(game, options, {
    replay,
    untilTick: game.world.tick + args.ticks,
    afterFrame() {
      picker?.afterFrame();
      report.afterFrame?.();
    },
  });
  report.end();
  if (args.profile) console.log(`\n${game.profiler.report()}`);

  if (recorder) writeAtomically(record!, RECORDING, orExit(BAD_FILE, () => recorder.stop()));
  if (picker) await writeScreenshot(options, run, args, picker.pick(args.at));
  const divergence = replay?.divergence;
  if (divergence) exit(DIVERGED, `${divergence.message} (--no-check plays all of it)`);
  await checkFailure(options, run, args);
}
