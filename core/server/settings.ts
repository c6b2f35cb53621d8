/** Checks a server's options, and fills in their defaults. */
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { checkOptions, checkPositive, checkWhole, refuse } from "../errors/checks.ts";
import { settingsOf as netSettingsOf } from "../net/server/options.ts";
import { isAddressRange } from "./addresses.ts";
import type { ServerLimits, ServerOptions } from "./options.ts";
import { parseOrigin } from "./origins.ts";

const ACTION = "start a server";

export const DEFAULTS = {
  host: "127.0.0.1",
  port: 8787,
  origins: [] as readonly string[],
  trustedProxies: [] as readonly string[],
  metricsFrom: ["127.0.0.0/8", "::1"] as readonly string[],
  seed: 1,
  players: 32,
  maxPlayers: 1024,
  rooms: 1,
  saveEvery: 30,
  dropUnreplayable: false,
  sendEvery: 3,
  log: (line: string): void => console.log(line),
};

const DEFAULT_LIMITS = { maxJoinRate: 10, emptyRoomTime: 10, identifyTime: 5 };
const HOOKS = ["onJoin", "onLeave", "onRename", "onCommand", "identify", "describe"] as const;
const OTHERS = ["protocol", "boot", "store", "tls", "site", "storedRooms", "limits", "usage"];
const COUNT_LIMITS = [
  "maxConnections",
  "maxConnectionsPerAddress",
  "maxSeatsPerAddress",
  "maxNewRoomsPerAddress",
] as const;
const AMOUNT_LIMITS = [
  "maxJoinRate",
  "maxJoinRatePerAddress",
  "emptyRoomTime",
  "identifyTime",
] as const;
const NET_LIMITS = [
  "maxMessageBytes",
  "maxMessageRate",
  "maxBufferedBytes",
  "timeout",
  "rejoinTime",
] as const;

/** Its paths are absolute. */
export type Settings = Omit<ServerOptions, "site" | "limits"> & Readonly<typeof DEFAULTS> & {
  readonly site: string | undefined;
  /** Holds the store and the recordings of rooms that threw. */
  readonly folder: string;
  readonly storedRooms: number;
  readonly limits: ServerLimits & Readonly<typeof DEFAULT_LIMITS> & {
    readonly maxConnections: number;
    readonly maxMessageBytes: number;
    readonly timeout: number;
  };
};

export function withoutUndefined<T extends object>(values: T): T {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;
}

/** The limits that each room's `NetServer` enforces. */
export function netLimitsOf(limits: ServerLimits): Pick<ServerLimits, typeof NET_LIMITS[number]> {
  return Object.fromEntries(NET_LIMITS.map((key) => [key, limits[key]]));
}

/** `folder` is used only if there is no store. */
export function settingsOf(options: ServerOptions, folder = "."): Settings {
  checkPlaces(options);
  checkOptions(ACTION, options, [...OTHERS, ...HOOKS, ...Object.keys(DEFAULTS)]);
  const players = Math.min(DEFAULTS.players, options.maxPlayers ?? Infinity);
  const maxPlayers = Math.max(DEFAULTS.maxPlayers, options.players ?? 0);
  const given = { ...DEFAULTS, players, maxPlayers, ...withoutUndefined(options) };
  checkGame(given);
  checkNumbers(given);
  checkAddresses(given);
  const paths = pathsOf(given);
  return {
    ...given,
    ...paths,
    folder: paths.store === undefined ? resolve(folder) : dirname(paths.store),
    origins: given.origins.map((origin) => parseOrigin(origin)!),
    storedRooms: given.storedRooms ?? 10 * given.rooms,
    limits: limitsOf(given),
  };
}

type Given = ServerOptions & typeof DEFAULTS;

/** Says where an option goes that `NetServer` takes in another place, or under another name. */
function checkPlaces(options: ServerOptions): void {
  const hint = (name: string, advice: string): never => {
    throw new TypeError(`Cannot ${ACTION}: there is no option "${name}". ${advice}`);
  };
  const keys = Object.keys(options ?? {});
  if (keys.includes("maxClients") || Object.hasOwn(options?.limits ?? {}, "maxClients")) {
    hint("maxClients", 'Use "players", the number of seats in each room');
  }
  for (const key of [...COUNT_LIMITS, ...AMOUNT_LIMITS, ...NET_LIMITS]) {
    if (keys.includes(key)) hint(key, `Put it in "limits", as limits: { ${key} }`);
  }
}

function checkGame(given: Given): void {
  if (typeof given.protocol?.name !== "string") {
    refuse(ACTION, "protocol", "a result of protocol()", given.protocol);
  }
  for (const key of ["boot", "log", ...HOOKS] as const) {
    if (typeof given[key] === "function" || (key !== "boot" && given[key] === undefined)) continue;
    refuse(ACTION, key, "a function", given[key]);
  }
  if (typeof given.dropUnreplayable !== "boolean") {
    refuse(ACTION, "dropUnreplayable", "true or false", given.dropUnreplayable);
  }
}

function checkNumbers(given: Given): void {
  for (const key of ["port", "seed"] as const) checkWhole(ACTION, key, given[key]);
  for (const key of ["maxPlayers", "players", "rooms", "storedRooms", "sendEvery"] as const) {
    if (given[key] !== undefined) checkWhole(ACTION, key, given[key], 1);
  }
  checkPositive(ACTION, "saveEvery", given.saveEvery);
  if (given.port > 65_535) refuse(ACTION, "port", "at most 65535", given.port);
  if (given.players > given.maxPlayers) {
    refuse(ACTION, "players", `at most maxPlayers, ${given.maxPlayers}`, given.players);
  }
}

function checkAddresses(given: Given): void {
  checkText("host", given.host);
  checkList("origins", given.origins, "a site, such as https://example.com", parseOrigin);
  for (const key of ["trustedProxies", "metricsFrom"] as const) {
    checkList(key, given[key], "an IP address or a range, such as 10.0.0.0/8", isAddressRange);
  }
}

function pathsOf({ store, site, tls }: Given): Pick<Settings, "store" | "site" | "tls"> {
  if (tls !== undefined) checkOptions(ACTION, tls, ["cert", "key"]);
  const isUrl = site instanceof URL || (typeof site === "string" && site.startsWith("file:"));
  const paths = {
    store: store === undefined ? undefined : pathOf("store", store),
    site: site === undefined ? undefined : pathOf("site", isUrl ? fileURLToPath(site) : site),
    tls: tls && { cert: pathOf("tls.cert", tls.cert), key: pathOf("tls.key", tls.key) },
  };
  for (const secret of [paths.store, paths.tls?.key]) {
    if (secret === undefined || paths.site === undefined) continue;
    const path = relative(paths.site, secret);
    if (path.startsWith(`..${sep}`) || isAbsolute(path)) continue;
    throw new Error(`Cannot ${ACTION}: ${secret} is in the site's folder, which anyone can read`);
  }
  return paths;
}

function limitsOf({ limits = {}, players, rooms }: Given): Settings["limits"] {
  checkOptions(ACTION, limits, [...COUNT_LIMITS, ...AMOUNT_LIMITS, ...NET_LIMITS]);
  for (const key of COUNT_LIMITS) {
    if (limits[key] !== undefined) checkWhole(ACTION, key, limits[key], 1);
  }
  for (const key of AMOUNT_LIMITS) {
    if (limits[key] !== undefined) checkPositive(ACTION, key, limits[key]);
  }
  // Neither of these depends on the fixed delta.
  const { maxMessageBytes, timeout } = netSettingsOf(ACTION, netLimitsOf(limits), 1);
  const maxConnections = Math.max(1024, 2 * players * rooms);
  return {
    ...DEFAULT_LIMITS,
    maxConnections,
    ...withoutUndefined(limits),
    maxMessageBytes,
    timeout,
  };
}

function pathOf(name: string, path: unknown): string {
  checkText(name, path);
  return resolve(path);
}

function checkText(name: string, text: unknown): asserts text is string {
  if (typeof text !== "string" || text === "") refuse(ACTION, name, "a non-empty string", text);
}

function checkList(
  name: string,
  list: readonly string[],
  rule: string,
  isValid: (text: string) => unknown,
): void {
  if (!Array.isArray(list)) refuse(ACTION, name, "a list", list);
  for (const item of list) {
    if (typeof item !== "string" || !isValid(item)) refuse(ACTION, `each of ${name}`, rule, item);
  }
}
