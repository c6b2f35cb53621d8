import { parseArgs } from "node:util";
import {
  parseScreenshot,
  SCREENSHOT_OPTIONS,
  type ScreenshotRequest,
} from "../../common/cli/screenshot.ts";

export const DEFAULT_SEED = 1;
const MAX_SEEDS = 100_000;

export const USAGE = `Usage: deno task start [level.json] [--seed N] [--profile] [--record FILE]
                       [--screenshot FILE [--at TICK]]
       deno task start [level.json] [--seed N] --seeds N
       deno task start --replay FILE [--no-check] [--profile] [--screenshot FILE [--at TICK]]

A bot plays a game of tower defense, as fast as it can.

  level.json         the level to play (default: examples/tower_defense/levels/meadow.json)
  --seed N           a whole number that decides the bot's choices (default: ${DEFAULT_SEED})
  --profile          also print what each system cost
  --record FILE      write a recording of the game, with its level
  --replay FILE      play a recording, and check that it goes the same way
  --no-check         play it with { check: false }, which compares no digests
  --screenshot FILE  write a PNG of the game's liveliest moment; it needs no GPU
  --at TICK          take that picture at this tick
  --seeds N          play N seeds from --seed on, on all cores, and print the win rate
  -h, --help         print this

Exits with 0 when the game is won or lost, 1 for a bad file, 2 for bad arguments and 3 when a replay
diverges.`;

export interface Arguments {
  readonly levelPath: string | undefined;
  readonly seed: number;
  readonly profile: boolean;
  readonly record: string | undefined;
  readonly replay: string | undefined;
  readonly check: boolean;
  readonly seeds: number | undefined;
  readonly screenshot: ScreenshotRequest | undefined;
  readonly help: boolean;
}

const CLASHES = [
  ["replay", "record"],
  ["replay", "seed"],
  ["replay", "seeds"],
  ["seeds", "record"],
  ["seeds", "profile"],
  ["seeds", "screenshot"],
] as const;

/** Throws for anything that `USAGE` does not allow. */
export function parseArguments(args: readonly string[]): Arguments {
  const { values, positionals } = parseArgs({
    args: [...args],
    allowPositionals: true,
    options: {
      seed: { type: "string" },
      profile: { type: "boolean" },
      record: { type: "string" },
      replay: { type: "string" },
      "no-check": { type: "boolean" },
      seeds: { type: "string" },
      ...SCREENSHOT_OPTIONS,
      help: { type: "boolean", short: "h" },
    },
  });
  const { seed = String(DEFAULT_SEED), profile = false, record, replay, seeds, help = false } =
    values;
  if (positionals.length > 1) throw new Error(`Give one level file, not ${positionals.length}`);
  for (const [one, other] of CLASHES) {
    if (one in values && other in values) throw new Error(`--${one} does not go with --${other}`);
  }
  if (values["no-check"] && replay === undefined) throw new Error("--no-check needs --replay");
  if (record !== undefined && record === values.screenshot) {
    throw new Error("--record and --screenshot need a file each");
  }
  if (!/^-?\d+$/.test(seed) || !Number.isSafeInteger(Number(seed))) {
    throw new Error(`--seed must be a whole number below 2^53 in size, not "${seed}"`);
  }
  if (seeds !== undefined && !(/^0*[1-9]\d*$/.test(seeds) && Number(seeds) <= MAX_SEEDS)) {
    throw new Error(`--seeds must be a whole number from 1 to ${MAX_SEEDS}, not "${seeds}"`);
  }
  return {
    levelPath: positionals[0],
    seed: Number(seed),
    profile,
    record,
    replay,
    check: !values["no-check"],
    seeds: seeds === undefined ? undefined : Number(seeds),
    screenshot: parseScreenshot(values),
    help,
  };
}
