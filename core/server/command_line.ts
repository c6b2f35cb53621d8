/** The flags of `serveGame`. Each overrides an option. */
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isAddressRange } from "./addresses.ts";
import { roomOfRecording } from "./crash_recordings.ts";
import type { ServerOptions } from "./options.ts";
import { parseOrigin } from "./origins.ts";
import { type Settings, settingsOf, withoutUndefined } from "./settings.ts";

/** The name of the store when `--world` is given to a server that has no `store` option. */
const STORE_NAME = "world.db";
const MAX_ROOMS = 1_000_000;

const TEXT = { type: "string" } as const;
const LIST = { type: "string", multiple: true } as const;
const SWITCH = { type: "boolean" } as const;
const FLAGS = {
  world: TEXT,
  seed: TEXT,
  port: TEXT,
  host: TEXT,
  origin: LIST,
  players: TEXT,
  "save-every": TEXT,
  rooms: TEXT,
  "stored-rooms": TEXT,
  site: TEXT,
  "tls-cert": TEXT,
  "tls-key": TEXT,
  "trust-proxy": LIST,
  "metrics-from": LIST,
  "no-store": SWITCH,
  "drop-unreplayable": SWITCH,
  backup: TEXT,
  check: SWITCH,
  replay: TEXT,
  room: TEXT,
  help: { ...SWITCH, short: "h" },
} as const;

export interface CommandLine {
  readonly settings: Settings;
  /** Where to copy the store, instead of serving. */
  readonly backup: string | undefined;
  /** Whether to check the store, instead of serving. */
  readonly check: boolean;
  /** The crash recording to play, instead of serving. */
  readonly replay: { readonly path: string; readonly room: string } | undefined;
  readonly help: boolean;
}

export function usageOf(options: ServerOptions): string {
  const { protocol, seed, port, host, players, maxPlayers, saveEvery, rooms } = settingsOf(options);
  const world = options.store === undefined ? "keep nothing" : dirname(options.store);
  const { usage = `Usage: server [OPTIONS]\n\nHosts ${protocol.name} for clients that join it.` } =
    options;
  return `${usage}

  --world DIR          the world's folder (default: ${world})
  --seed N             the seed of a new world (default: ${seed})
  --port N             the port, or 0 for any (default: ${port})
  --host ADDRESS       where to listen; 0.0.0.0 lets other machines in (default: ${host})
  --origin URL         a site whose pages may join, besides this machine's; may be repeated
  --players N          the most at once in a room, up to ${maxPlayers} (default: ${players})
  --save-every N       the seconds between saves (default: ${saveEvery})
  --rooms N            the most rooms that run at once (default: ${rooms})
  --stored-rooms N     the most rooms in the store (default: ${
    options.storedRooms ?? "10 times --rooms"
  })
  --site DIR           a built site to serve
  --tls-cert FILE      a certificate chain in PEM, to serve https and wss
  --tls-key FILE       its private key
  --trust-proxy RANGE  a proxy's address, whose X-Forwarded-For is believed; may be repeated
  --metrics-from RANGE who may read /metrics; may be repeated (default: this machine)
  --no-store           keep nothing on disk
  --drop-unreplayable  go on from the last save if the log since does not replay
  --backup FILE        copy the store and exit; a server may be running on it
  --check              list the stored rooms that this version cannot open, and exit
  --replay FILE        play a crash recording, print its error and exit
  --room NAME          the room to boot for --replay (default: the one in the file's name)
  -h, --help           print this`;
}

/** Relative paths, of both flags and options, start from `userFolder`. */
export function parseCommandLine(
  args: string[],
  options: ServerOptions,
  userFolder: string,
): CommandLine {
  const { values } = parseArgs({ args, options: FLAGS });
  for (
    const flag of [
      "world",
      "host",
      "site",
      "tls-cert",
      "tls-key",
      "backup",
      "replay",
      "room",
    ] as const
  ) {
    if (values[flag] === "") throw new Error(`--${flag} must not be empty`);
  }
  const defaults = settingsOf(options);
  const pathOf = (path: string | undefined): string | undefined =>
    path && resolve(userFolder, path);

  const { world, backup, replay, check = false, help = false } = values;
  const named = world ? join(world, basename(options.store ?? STORE_NAME)) : options.store;
  const store = values["no-store"] ? undefined : pathOf(named);
  const [job, otherJob] = (["backup", "check", "replay"] as const).filter((flag) => values[flag]);
  if (otherJob) throw new Error(`--${job} and --${otherJob} cannot be given together`);
  if ((backup || check) && store === undefined) {
    throw new Error(`--${job} needs a store. Name its folder with --world`);
  }
  if (values.room && !replay) throw new Error("--room needs --replay. Did you mean --rooms?");
  const room = values.room ?? (replay && roomOfRecording(replay));
  if (replay && !room) {
    throw new Error("--replay needs --room, as the file's name has no room in it");
  }
  const cert = pathOf(values["tls-cert"] ?? options.tls?.cert);
  const key = pathOf(values["tls-key"] ?? options.tls?.key);
  if ((cert === undefined) !== (key === undefined)) {
    throw new Error("--tls-cert and --tls-key must be given together");
  }
  const site = values.site ?? options.site;
  const overrides = withoutUndefined({
    host: values.host,
    seed: parseNumber("seed", values.seed, 0, 2 ** 32 - 1),
    port: parseNumber("port", values.port, 0, 65_535),
    players: parseNumber("players", values.players, 1, defaults.maxPlayers),
    saveEvery: parseNumber("save-every", values["save-every"], 0.01, 3600),
    rooms: parseNumber("rooms", values.rooms, 1, MAX_ROOMS),
    storedRooms: parseNumber("stored-rooms", values["stored-rooms"], 1, MAX_ROOMS),
    origins: [...defaults.origins, ...values.origin?.map(checkOrigin) ?? []],
    trustedProxies: values["trust-proxy"]?.map((text) => checkRange("trust-proxy", text)),
    metricsFrom: values["metrics-from"]?.map((text) => checkRange("metrics-from", text)),
    dropUnreplayable: values["drop-unreplayable"],
    tls: cert && key ? { cert, key } : undefined,
    site: typeof site === "string" && !site.startsWith("file:") ? pathOf(site) : site,
  });
  const folder = pathOf(dirname(named ?? "."));
  const settings = settingsOf({ ...options, ...overrides, store }, folder);
  return {
    settings,
    backup: pathOf(backup),
    check,
    replay: room ? { path: pathOf(replay)!, room } : undefined,
    help,
  };
}

/** It takes fractions only if `min` is one. */
function parseNumber(
  flag: string,
  text: string | undefined,
  min: number,
  max: number,
): number | undefined {
  if (text === undefined) return undefined;
  const [kind, form] = Number.isInteger(min)
    ? ["whole number", /^\d+$/]
    : ["number", /^\d*\.?\d+$/];
  if (form.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new Error(`--${flag} must be a ${kind} from ${min} to ${max}, not ${JSON.stringify(text)}`);
}

function checkOrigin(text: string): string {
  if (parseOrigin(text) !== undefined) return text;
  throw new Error(
    `--origin must be a site, such as https://example.com, not ${JSON.stringify(text)}`,
  );
}

function checkRange(flag: string, text: string): string {
  if (isAddressRange(text)) return text;
  throw new Error(
    `--${flag} must be an IP address or a range, such as 10.0.0.0/8, not ${JSON.stringify(text)}`,
  );
}
