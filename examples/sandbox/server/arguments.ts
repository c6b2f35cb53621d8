import { parseArgs } from "node:util";
import { MAX_SEATS } from "../events.ts";
import { DEFAULT_PORT } from "../online.ts";

export const USAGE = `Usage: deno task server [OPTIONS]

Holds a sandbox that browsers join, and keeps its blocks on disk.

  --world DIR        the world's folder (default: sandbox_world)
  --seed N           the terrain of a new world (default: 1)
  --port N           the port, or 0 for any (default: ${DEFAULT_PORT})
  --host ADDRESS     where to listen; 0.0.0.0 lets other machines in (default: 127.0.0.1)
  --origin URL       a site whose pages may join, besides this machine's; may be repeated
  --players N        the most at once, up to ${MAX_SEATS - 1} (default: 32)
  --save-every N     the seconds between saves (default: 30)
  -h, --help         print this`;

export interface Arguments {
  readonly world: string;
  readonly seed: number;
  readonly host: string;
  readonly port: number;
  /** The sites whose pages may join, besides those on this machine. */
  readonly origins: readonly string[];
  readonly players: number;
  readonly saveSeconds: number;
  readonly help: boolean;
}

export function parseArguments(args: string[]): Arguments {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    args,
    options: {
      world: text,
      seed: text,
      port: text,
      host: text,
      origin: { ...text, multiple: true },
      players: text,
      "save-every": text,
      help: { type: "boolean", short: "h" },
    },
  });
  const { world = "sandbox_world", host = "127.0.0.1", origin = [], help = false } = values;
  for (const [name, value] of Object.entries({ world, host })) {
    if (value === "") throw new Error(`--${name} must not be empty`);
  }
  return {
    world,
    seed: parseNumber("seed", values.seed ?? "1", 0, 2 ** 32 - 1),
    port: parseNumber("port", values.port ?? `${DEFAULT_PORT}`, 0, 65_535),
    host,
    origins: origin.map(parseOrigin),
    players: parseNumber("players", values.players ?? "32", 1, MAX_SEATS - 1),
    saveSeconds: parseNumber("save-every", values["save-every"] ?? "30", 0.01, 3600),
    help,
  };
}

/** It takes fractions only if `min` is one. */
function parseNumber(flag: string, text: string, min: number, max: number): number {
  const [kind, form] = Number.isInteger(min)
    ? ["whole number", /^\d+$/]
    : ["number", /^\d*\.?\d+$/];
  if (form.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new Error(`--${flag} must be a ${kind} from ${min} to ${max}, not ${JSON.stringify(text)}`);
}

function parseOrigin(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Error(
    `--origin must be a site, such as https://example.com, not ${JSON.stringify(text)}`,
  );
}
