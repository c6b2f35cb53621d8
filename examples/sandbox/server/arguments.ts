import { parseArgs } from "node:util";
import { DEFAULT_PORT } from "../online/protocol.ts";
import { MAX_SEATS } from "../shared/seats.ts";
import type { Address } from "./listen.ts";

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

const DEFAULTS = {
  world: "sandbox_world",
  seed: "1",
  port: String(DEFAULT_PORT),
  host: "127.0.0.1",
  origin: [],
  players: "32",
  "save-every": "30",
  help: false,
};

export interface Arguments extends Address {
  readonly world: string;
  readonly seed: number;
  readonly players: number;
  readonly saveSeconds: number;
  readonly help: boolean;
}

export function parseArguments(args: string[]): Arguments {
  const text = { type: "string" } as const;
  const { values: given } = parseArgs({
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
  const values = { ...DEFAULTS, ...given };
  const number = (
    name: "seed" | "port" | "players" | "save-every",
    least: number,
    most: number,
  ): number => {
    const text = values[name];
    const value = Number(text);
    const isWhole = Number.isInteger(least);
    if ((isWhole ? /^\d+$/ : /^\d*\.?\d+$/).test(text) && value >= least && value <= most) {
      return value;
    }
    throw new Error(
      `--${name} must be a ${isWhole ? "whole " : ""}number from ${least} to ${most}, not ${
        JSON.stringify(text)
      }`,
    );
  };
  for (const name of ["world", "host"] as const) {
    if (values[name] === "") throw new Error(`--${name} must not be empty`);
  }
  return {
    world: values.world,
    seed: number("seed", 0, 2 ** 32 - 1),
    port: number("port", 0, 65_535),
    host: values.host,
    origins: values.origin.map(originOf),
    players: number("players", 1, MAX_SEATS - 1),
    saveSeconds: number("save-every", 0.01, 3600),
    help: values.help,
  };
}

function originOf(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Error(
    `--origin must be a site, such as https://example.com, not ${JSON.stringify(text)}`,
  );
}
