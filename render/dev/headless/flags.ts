/** The flags that a game's command line has, and its `--help`. */
import { table } from "../support/table.ts";
import type { Options } from "./options.ts";

export const DEFAULT_SEED = 1;

export interface Flag {
  /** What its value is called in the help. A switch has none. */
  readonly value?: string;
  readonly help: string;
  readonly needs?: string;
}

const BUILT_IN: Readonly<Record<string, Flag>> = {
  seed: { value: "N", help: `a whole number that decides all chance (default: ${DEFAULT_SEED})` },
  ticks: { value: "N", help: "stop after this many fixed steps" },
  profile: { help: "also print what each system cost" },
  record: { value: "FILE", help: "write a recording of the game" },
  replay: { value: "FILE", help: "play a recording, and check that it goes the same way" },
  "no-check": { help: "play it with { check: false }, which compares no digests", needs: "replay" },
  screenshot: { value: "FILE", help: "write a PNG of the game; it needs no GPU" },
  at: { value: "TICK", help: "take that picture at this tick", needs: "screenshot" },
  seeds: { value: "N", help: "play N seeds from --seed on, on all cores" },
  help: { help: "print this" },
};

export const DEFAULT_EXPLORED_SEEDS = 100;

const EXPLORE: Flag = {
  help: `hunt for bugs with random input, on --seeds seeds (default: ${DEFAULT_EXPLORED_SEEDS})`,
};

/** A game without the option may have an `--explore` of its own. */
export function builtInFlagsOf({ explore }: Options): string[] {
  return [...Object.keys(BUILT_IN), ...explore ? ["explore"] : []];
}

/** In the order of the help: the built-in flags that apply, the game's own, and `--help`. */
export function flagsOf({ ticks, presentation, explore, flags = {} }: Options): Map<string, Flag> {
  const all = new Map(Object.entries(BUILT_IN));
  if (ticks !== undefined) {
    all.set("ticks", { value: "N", help: `${BUILT_IN.ticks.help} (default: ${ticks})` });
  }
  if (presentation === undefined) {
    all.delete("screenshot");
    all.delete("at");
  }
  all.delete("help");
  if (explore) all.set("explore", EXPLORE);
  for (const [name, { default: fallback, help, needs }] of Object.entries(flags)) {
    const value = typeof fallback === "number" ? "N" : "TEXT";
    const withValue = { value, help: `${help} (default: ${JSON.stringify(fallback)})`, needs };
    all.set(name, fallback === false ? { help, needs } : withValue);
  }
  return all.set("help", BUILT_IN.help);
}

export function helpOf(options: Options, moduleUrl: string): string {
  const fileName = decodeURIComponent(new URL(moduleUrl).pathname.split("/").at(-1)!);
  const { command = `deno run ${fileName}`, about, file } = options;
  const rows = [...flagsOf(options)].map(([name, { value = "", help }]) =>
    [name === "help" ? "-h, --help" : `--${name} ${value}`, help] as const
  );
  const operand = file?.noun.toUpperCase();
  if (operand) rows.unshift([operand, file!.help]);
  return [
    `Usage: ${command} ${operand ? `[${operand}] ` : ""}[OPTIONS]`,
    about,
    table(rows),
    "Exits with 0 whether the game is won or lost, 1 for a bad file, 2 for bad arguments and 3 when a\n" +
    `replay diverges.${
      options.explore ? " It exits with 4 when --explore finds a bug, or a replay meets it." : ""
    }`,
  ].filter(Boolean).join("\n\n");
}
