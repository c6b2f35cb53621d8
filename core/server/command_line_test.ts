import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { resolve } from "node:path";
import { Game } from "../game/game.ts";
import { protocol } from "../net/protocol/protocol.ts";
import { parseCommandLine, usageOf } from "./command_line.ts";
import type { ServerOptions } from "./options.ts";
import { settingsOf } from "./settings.ts";

const GAME: ServerOptions = { protocol: protocol("Empty", {}), boot: () => Game.boot() };
const parse = (line: string, options: Partial<ServerOptions> = {}) =>
  parseCommandLine(line.split(" ").filter(Boolean), { ...GAME, ...options }, "/home").settings;

Deno.test("flags override options, and --origin adds to them", () => {
  const options = { port: 1, seed: 2, origins: ["https://a.example"], site: "dist" };
  const { port, seed, origins, site, rooms, storedRooms, tls } = parse(
    "--port 0 --origin https://B.example/x --rooms 4 --tls-cert c --tls-key /k",
    options,
  );
  assertEquals([port, seed, rooms, storedRooms], [0, 2, 4, 40]);
  assertEquals(origins, ["https://a.example", "https://b.example"]);
  assertEquals([site, tls], [resolve("/home/dist"), {
    cert: resolve("/home/c"),
    key: resolve("/k"),
  }]);
});

Deno.test("--world replaces the folder of the store", () => {
  const pathsOf = (line: string, store?: string) => {
    const settings = parse(line, { store });
    return [settings.store, settings.folder];
  };
  assertEquals(pathsOf("", "a/b.db"), [resolve("/home/a/b.db"), resolve("/home/a")]);
  assertEquals(pathsOf("--world c", "a/b.db"), [resolve("/home/c/b.db"), resolve("/home/c")]);
  assertEquals(pathsOf("--world /c"), [resolve("/c/world.db"), resolve("/c")]);
  assertEquals(pathsOf("--world c --no-store", "b.db"), [undefined, resolve("/home/c")]);
  assertEquals(pathsOf(""), [undefined, resolve("/home")]);
});

Deno.test("a bad flag is named in its error", () => {
  const errors = {
    "--players 9": '--players must be a whole number from 1 to 8, not "9"',
    "--save-every 0": '--save-every must be a number from 0.01 to 3600, not "0"',
    "--origin example.com": "--origin must be a site",
    "--trust-proxy nginx": "--trust-proxy must be an IP address or a range",
    "--world=": "--world must not be empty",
    "--tls-key k": "--tls-cert and --tls-key must be given together",
    "--backup b": "--backup needs a store",
    "--check": "--check needs a store",
    "--world w --check --backup b": "cannot be given together",
    "--replay mine.replay": "--replay needs --room",
    "--room 4": "--room needs --replay",
    "--colour": "--colour",
  };
  for (const [line, message] of Object.entries(errors)) {
    assertThrows(() => parse(line, { maxPlayers: 8 }), Error, message);
  }
});

Deno.test("a bad option is named in its error", () => {
  const errors: [object, string][] = [
    [{ boot: undefined }, "boot must be a function"],
    [{ protocol: "Empty" }, "protocol must be"],
    [{ onjoin() {} }, 'no option "onjoin"'],
    [{ store: "" }, "store must be a non-empty string"],
    [{ origins: "https://a.example" }, "origins must be a list"],
    [{ players: 9, maxPlayers: 8 }, "at most maxPlayers"],
    [{ limits: { maxSeatsPerAddress: 0 } }, "maxSeatsPerAddress must be"],
    [{ limits: { timeout: NaN } }, "timeout must be"],
  ];
  for (const [options, message] of errors) {
    assertThrows(() => settingsOf({ ...GAME, ...options }), Error, message);
  }
});

Deno.test("the help has the game's own defaults", () => {
  const usage = usageOf({
    ...GAME,
    usage: "Usage: fun",
    store: "w/a.db",
    players: 8,
    maxPlayers: 9,
  });
  assertStringIncludes(usage, "Usage: fun\n\n  --world DIR");
  for (const part of ["(default: w)", "up to 9 (default: 8)"]) assertStringIncludes(usage, part);
});
