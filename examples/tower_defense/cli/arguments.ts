import { parseArgs } from "node:util";

export const DEFAULT_SEED = 1;

export const USAGE = `Usage: deno task start [level.json] [--seed N] [--profile]

A bot plays a game of tower defense, as fast as it can and with nothing drawn.

  level.json   the level to play (default: examples/tower_defense/levels/meadow.json)
  --seed N     a whole number that decides the bot's choices (default: ${DEFAULT_SEED})
  --profile    also print what each system cost
  -h, --help   print this

Exits with 0 when the game is won or lost, 1 for a bad level and 2 for bad arguments.`;

export interface Arguments {
  readonly levelPath: string | undefined;
  readonly seed: number;
  readonly profile: boolean;
  readonly help: boolean;
}

/** Throws for anything that `USAGE` does not allow. */
export function parseArguments(args: readonly string[]): Arguments {
  const { values: { seed, profile, help }, positionals } = parseArgs({
    args: [...args],
    allowPositionals: true,
    options: {
      seed: { type: "string", default: String(DEFAULT_SEED) },
      profile: { type: "boolean", default: false },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  if (positionals.length > 1) throw new Error(`Give one level file, not ${positionals.length}`);
  if (!/^-?\d+$/.test(seed) || !Number.isSafeInteger(Number(seed))) {
    throw new Error(`--seed must be a whole number below 2^53 in size, not "${seed}"`);
  }
  return { levelPath: positionals[0], seed: Number(seed), profile, help };
}
