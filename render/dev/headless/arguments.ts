import { parseArgs } from "node:util";
import { DEFAULT_SEED, flagsOf } from "./flags.ts";
import type { FlagValues, Options } from "./options.ts";

const MAX_SEEDS = 100_000;

const CLASHES = [
  ["replay", "record"],
  ["replay", "seed"],
  ["replay", "seeds"],
  ["seeds", "record"],
  ["seeds", "profile"],
  ["seeds", "screenshot"],
] as const;

/** With `--explore`, `--record` writes a failure's recording, so it goes with `--seeds`. */
const EXPLORE_CLASHES = [
  ["explore", "replay"],
  ["explore", "profile"],
  ["explore", "screenshot"],
] as const;

const DEFAULT_EXPLORED_TICKS = 3600;
const MAX_EXPLORED_TICKS = 100_000;

export interface Arguments {
  /** The game's input file. */
  readonly path: string | undefined;
  readonly seed: number;
  /** The most steps to run, which may be `Infinity`. */
  readonly ticks: number;
  readonly profile: boolean;
  readonly record: string | undefined;
  readonly replay: string | undefined;
  readonly check: boolean;
  readonly screenshot: string | undefined;
  readonly at: number | undefined;
  readonly seeds: number | undefined;
  readonly explore: boolean;
  readonly help: boolean;
  readonly flags: FlagValues;
}

/** Throws for anything that the help does not allow. */
export function parseArguments(options: Options, args: readonly string[]): Arguments {
  const { given, path } = readFlags(options, args);
  const read = <T>(name: string, parse: (text: string, name: string) => T): T | undefined =>
    given.has(name) ? parse(given.get(name)!, name) : undefined;
  const explore = isExploring(options, given);
  // A replay has a length of its own.
  const defaultTicks = given.has("replay")
    ? undefined
    : explore
    ? options.explore!.ticks ?? options.ticks ?? DEFAULT_EXPLORED_TICKS
    : options.ticks;
  return {
    path,
    seed: read("seed", parseSeed) ?? DEFAULT_SEED,
    ticks: read("ticks", explore ? parseExploredTicks : parseCount) ?? defaultTicks ?? Infinity,
    profile: given.has("profile"),
    record: given.get("record"),
    replay: given.get("replay"),
    check: !given.has("no-check"),
    screenshot: given.get("screenshot"),
    at: read("at", parseCount),
    seeds: read("seeds", parseSeedCount),
    explore,
    help: given.has("help"),
    flags: parseOwnFlags(options, given),
  };
}

/** The text of each flag that was given, once their combination is known to be allowed. */
function readFlags(
  options: Options,
  args: readonly string[],
): { given: Map<string, string>; path: string | undefined } {
  const flags = flagsOf(options);
  const types = [...flags].map(([name, { value }]) =>
    [name, { type: value ? "string" : "boolean" }] as const
  );
  const { values, positionals } = parseArgs({
    args: [...args],
    allowPositionals: options.file !== undefined,
    options: { ...Object.fromEntries(types), help: { type: "boolean", short: "h" } },
  });
  const given = new Map(Object.entries(values).map(([name, value]) => [name, String(value)]));
  if (positionals.length > 1) {
    throw new Error(`Give one ${options.file!.noun} file, not ${positionals.length}`);
  }
  const explores = isExploring(options, given);
  if (explores && !options.explore!.input) checkNothingIsIgnored(options, given, positionals[0]);
  for (const [one, other] of explores ? EXPLORE_CLASHES : CLASHES) {
    if (given.has(one) && given.has(other)) throw new Error(`--${one} does not go with --${other}`);
  }
  for (const [name, { needs }] of flags) {
    if (needs && given.has(name) && !given.has(needs)) {
      throw new Error(`--${name} needs --${needs}`);
    }
  }
  if (given.has("record") && given.get("record") === given.get("screenshot")) {
    throw new Error("--record and --screenshot need a file each");
  }
  return { given, path: positionals[0] };
}

function isExploring({ explore }: Options, given: Map<string, string>): boolean {
  return explore !== undefined && given.has("explore");
}

/** Without `explore.input`, the game's own flags and file cannot reach the explored module. */
function checkNothingIsIgnored(options: Options, given: Map<string, string>, path?: string): void {
  const flag = Object.keys(options.flags ?? {}).find((name) => given.has(name));
  if (flag !== undefined) throw new Error(`--explore does not go with --${flag}`);
  if (path !== undefined) throw new Error(`--explore takes no ${options.file!.noun} file`);
}

function parseOwnFlags({ flags = {} }: Options, given: Map<string, string>): FlagValues {
  const values: FlagValues = {};
  for (const [name, flag] of Object.entries(flags)) {
    const text = given.get(name);
    values[name] = flag.default;
    if (text === undefined) continue;
    if (typeof flag.default === "number") values[name] = parseNumber(text, name);
    else values[name] = flag.default === false ? true : text;
    flag.check?.(values[name]);
  }
  return values;
}

function badValue(name: string, rule: string, text: string): Error {
  return new Error(`--${name} must be ${rule}, not ${JSON.stringify(text)}`);
}

function parseSeed(text: string, name: string): number {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw badValue(name, "a whole number below 2^53 in size", text);
}

function parseCount(text: string, name: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw badValue(name, "a whole number, 0 or more", text);
}

function parseSeedCount(text: string, name: string): number {
  if (/^0*[1-9]\d*$/.test(text) && Number(text) <= MAX_SEEDS) return Number(text);
  throw badValue(name, `a whole number from 1 to ${MAX_SEEDS}`, text);
}

function parseExploredTicks(text: string, name: string): number {
  if (/^0*[1-9]\d*$/.test(text) && Number(text) <= MAX_EXPLORED_TICKS) return Number(text);
  throw badValue(name, `a whole number from 1 to ${MAX_EXPLORED_TICKS} with --explore`, text);
}

function parseNumber(text: string, name: string): number {
  if (/^-?\d*\.?\d+$/.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw badValue(name, "a number", text);
}
