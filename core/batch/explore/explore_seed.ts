/** What a worker does for one seed of `explore`. */
import { checkWhole } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { prepareGame, type SeededGame } from "./boot_with_checks.ts";
import { checkModule, type ExploreModule } from "./explore_module.ts";
import { type Finding, findingOf } from "./finding.ts";
import { disposeQuietly, type Run, runRandomly, runScript, type Script } from "./runs.ts";
import { type RecordedScript, recordScript } from "./script_recording.ts";
import { shrink } from "./shrink.ts";

const MAX_TICKS = 100_000;
const MAX_SAVES = 100;
const MAX_SHRINK_RUNS = 100_000;

export interface SeedJob {
  readonly ticks: number;
  readonly saves: number;
  readonly input: unknown;
  /** With this, the seed's failure is shrunk and recorded. */
  readonly shrinkRuns?: number;
}

/** The length of a run, and the amount of input in it. */
export interface RunSize {
  /** How many ticks it has. */
  readonly ticks: number;
  /** How many taps, held buttons, values of an axis, changes of a delta axis and events it has. */
  readonly inputs: number;
}

export interface SeedResult {
  readonly finding: Finding | undefined;
  readonly size: RunSize;
  readonly shrunk?: RecordedScript & {
    readonly size: RunSize;
    readonly isRepeatable: boolean;
  };
}

/** `input` is a `SeedJob`. It and the result can be copied with `structuredClone`. */
export async function exploreSeed(
  moduleExports: Record<string, unknown>,
  seed: number | string,
  input: unknown,
): Promise<SeedResult> {
  const job = input as SeedJob;
  const module = moduleExports as unknown as ExploreModule;
  checkJob(job);
  checkModule(module);
  const seeded = { module, seed, input: job.input };
  const first = await runRandomly(seeded, job.ticks, job.saves);
  // The search skips some checks, so an exact run may find an earlier cause.
  const exact = first.finding && await runScript(seeded, first.script);
  const found = exact?.finding ? exact : first;
  const size = sizeOf(found.script);
  if (job.shrinkRuns === undefined) return { finding: found.finding, size };

  const maxRuns = exact?.finding ? job.shrinkRuns : 0;
  const best = await shrink(found, maxRuns, (script) => runScript(seeded, script));
  const recorded = await recordScript(seeded, best.script);
  const isRepeatable = await replaysTo(seeded, recorded.recording, best);
  const shrunk = { size: sizeOf(best.script), ...recorded, isRepeatable };
  return { finding: best.finding, size, shrunk };
}

export function checkJob({ ticks, saves, shrinkRuns = 0 }: SeedJob): void {
  checkBetween("ticks", ticks, 1, MAX_TICKS);
  checkBetween("saves", saves, 0, MAX_SAVES);
  checkBetween("shrinkRuns", shrinkRuns, 0, MAX_SHRINK_RUNS);
}

export function checkBetween(name: string, value: number, least: number, most: number): void {
  checkWhole("explore", name, value, least);
  if (value > most) {
    throw new RangeError(`Cannot explore: ${name} is ${value}, and the limit is ${most}`);
  }
}

function sizeOf({ ticks, moves }: Script): RunSize {
  return { ticks, inputs: moves.length };
}

/** Does what the printed test does. */
async function replaysTo(seeded: SeededGame, recording: Uint8Array, run: Run): Promise<boolean> {
  const { saveAt } = run.script;
  const boot = await prepareGame(seeded, saveAt === undefined ? [] : [saveAt], true);
  let game: Game | undefined;
  try {
    game = boot();
    game.replay(recording);
    return false;
  } catch (error) {
    return findingOf(error).message === run.finding?.message;
  } finally {
    disposeQuietly(game);
  }
}
