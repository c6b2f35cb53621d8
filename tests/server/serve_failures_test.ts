import { Game, Schedules } from "@basalt/core";
import { NetClient, protocol } from "@basalt/core/net";
import { backUpStore, StoreError } from "@basalt/core/server";
import { assert, assertEquals, assertRejects } from "@std/assert";
import { fileURLToPath } from "node:url";
import { openStore } from "../../core/server/store/mod.ts";
import { startProgram } from "../browser/program.ts";
import { Add, bootTally, Join, Leave, Member, TALLY, Tally, UNLUCKY } from "./tally.ts";
import { Clients, startTally, tempFolder } from "./tally_fixtures.ts";

const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const TALLY_MAIN = pathOf("tally_server.ts");
const FAULTY_MAIN = pathOf("faulty_server.ts");
const NEW_RULES = { boot: (room: string) => bootTally(room, 2) };

function assertMatch(text: string, pattern: RegExp): void {
  assert(pattern.test(text), `${pattern} does not match ${text}`);
}

async function run(permissions: string, ...args: string[]) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--no-prompt", permissions, ...args],
  }).output();
  return { code, text: new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr) };
}

/** Leaves a store in which each room has a log, as after a crash. Those named add to their total. */
async function crashWith(path: string, adding: string[]) {
  const store = await openStore(`${path}.live`, { dropUnreplayable: false, saveSeconds: 60 });
  for (const name of ["quiet", ...adding]) {
    const game = bootTally(name);
    store.openRoom(name, game, TALLY);
    if (adding.includes(name)) game.send(new Add(1));
    game.step(3);
  }
  store.commit();
  await backUpStore(`${path}.live`, path);
  store.close();
}

Deno.test("a room that threw is saved at once, so that other rules can open it", async () => {
  using folder = tempFolder();
  const options = { store: `${folder.path}/a.db`, rooms: 2 };
  await using server = await startTally(options);
  await using clients = new Clients();
  const ann = await clients.enter(`${server.url}?room=a`);
  ann.client.send(2);
  await clients.until(() => ann.tally().total === 2);
  ann.client.send(UNLUCKY);
  await clients.until(() => server.count(/^Saved room "a"/));
  assert(server.count(/^ {4}at applyEvents .*tally\.ts/), server.lines.join("\n"));
  const copy = `${folder.path}/new/folder/a.db`;
  await backUpStore(options.store, copy);
  await clients.until(() => ann.tally().leaves === 1);
  assertEquals(server.count(/is gone/), 1);

  await using fixed = await startTally({ ...options, ...NEW_RULES, store: copy });
  const bob = await clients.enter(`${fixed.url}?room=a`);
  assertEquals([bob.tally().total, bob.tally().leaves], [2, 1]);
});

Deno.test("a stop says which rooms it could not save", async () => {
  using folder = tempFolder();
  let boots = 0;
  const server = await startTally({
    store: `${folder.path}/a.db`,
    boot: () => boots++ === 0 ? bootTally() : Promise.reject(new Error("no level")),
  });
  await using clients = new Clients();
  (await clients.enter(server.url)).client.send(UNLUCKY);
  await clients.until(() => server.count(/^Cannot save room "default".*no level/));
  await assertRejects(server.close, Error, 'must replay: "default"');
});

Deno.test("a stop whose last step throws exits 1, keeps the last commit, and can be replayed", async () => {
  using folder = tempFolder();
  await using clients = new Clients();
  const world = ["--world", folder.path];
  await using server = startProgram(["run", "-A", FAULTY_MAIN, ...world, "--port", "0"]);
  const [, url] = await server.says(/Serving Tally at (\S+)\n/);
  const ann = await clients.enter(`${url}?room=a_b/é`);
  ann.client.send(2);
  await clients.until(() => ann.tally().total === 2);
  assertEquals(await server.end("SIGTERM"), 1);
  await server.says(/did not stop cleanly.*"a_b\/é"\n/);

  const [, recording] = /To reproduce it, replay (.*)/.exec(server.output)!;
  const replayed = await run("-A", FAULTY_MAIN, "--replay", recording);
  assertMatch(`${replayed.code} ${replayed.text}`, /^1 .*unlucky at 15.*\n {4}at applyEvents/);
  // With a factor of 2 the error differs, so the room's game was booted from these flags.
  const other = await run("-A", TALLY_MAIN, "--replay", recording, "--seed", "2");
  assertMatch(other.text, /unlucky at 30/);
  // Rules that no longer throw reach the end, which has no digest to differ from.
  using corrected = Game.boot({
    features: [(game) => {
      game.register({ Member, Tally, Join, Leave, Add }).world.insert(new Tally());
      game.addSystem(Schedules.fixedUpdate, function play() {});
    }],
  });
  const replay = corrected.replay(Deno.readFileSync(recording));
  assertEquals([replay.divergence?.message, corrected.world.tick > 0], [undefined, true]);

  await using fixed = await startTally({
    ...NEW_RULES,
    store: `${folder.path}/tally.db`,
    rooms: 2,
  });
  const bob = await clients.enter(`${fixed.url}?room=a_b/é`);
  assertEquals([bob.tally().total, bob.tally().leaves], [2, 1]);
});

Deno.test("--replay exits 0 if nothing throws", async () => {
  using folder = tempFolder();
  using game = bootTally();
  const recorder = game.record();
  game.step(4);
  Deno.writeFileSync(`${folder.path}/mine.replay`, recorder.stop());
  const { code, text } = await run(
    "-A",
    TALLY_MAIN,
    "--replay",
    `${folder.path}/mine.replay`,
    "--room",
    "a",
  );
  assertEquals([code, text], [0, 'Replayed room "a" to tick 4, with no error\n']);
});

Deno.test("a refusal and --check name every bad room, and change nothing", async () => {
  using folder = tempFolder();
  const store = `${folder.path}/tally.db`;
  await crashWith(store, ["a", "b"]);
  const bytes = Deno.readFileSync(store);
  const check = (...args: string[]) =>
    run("-A", TALLY_MAIN, "--world", folder.path, "--check", ...args);
  const bad = await check("--seed", "2");
  assertMatch(`${bad.code} ${bad.text}`, /^1 Cannot .*"a".*\nCannot .*"b".*\nChecked .*1 of 3/);
  assertEquals((await check("--seed", "2", "--drop-unreplayable")).code, 0);
  assertEquals(Deno.readFileSync(store), bytes);

  const error = await assertRejects(() => startTally({ store, ...NEW_RULES }), StoreError);
  assertMatch(error.message, /^Cannot .*"a".*\nCannot .*"b".*$/);
  const opened = await openStore(store, { dropUnreplayable: false, saveSeconds: 60 });
  assertEquals([...opened.unfinishedRooms], ["quiet", "a", "b"]);
  const inUse = await check("--seed", "2");
  opened.close();
  assertMatch(`${inUse.code} ${inUse.text}`, /^0 A server is using.*\nChecked .*3 of 3/);
});

Deno.test("--check finds a save that needs a migration, in a room that is not running", async () => {
  class Removed {}
  using folder = tempFolder();
  const store = await openStore(`${folder.path}/tally.db`, {
    dropUnreplayable: false,
    saveSeconds: 9,
  });
  using game = Game.boot({ features: [(game) => game.register({ Removed })] });
  game.world.spawn([new Removed()]);
  store.openRoom("side", game, TALLY);
  store.close();
  const { code, text } = await run("-A", TALLY_MAIN, "--world", folder.path, "--check");
  assertMatch(`${code} ${text}`, /^1 Cannot .*"side".*Removed/);
});

Deno.test("a failure outside the systems has a stack, and no recording is promised", async () => {
  class Stray {}
  using folder = tempFolder();
  function watchBadly(game: Game): Game {
    game.watch(function badWatcher() {
      if (game.world.resource(Tally).total === 5) throw new Error("bad watcher");
    });
    return game;
  }
  await using server = await startTally({
    store: `${folder.path}/a.db`,
    rooms: 3,
    boot: () => watchBadly(bootTally()),
    onCommand: ({ room }) => room === "a" ? new Stray() : new Add(5),
  });
  await using clients = new Clients();
  for (const room of ["a", "b"]) (await clients.enter(`${server.url}?room=${room}`)).client.send(1);
  await clients.until(() => server.count(/^Room "." failed/) === 2);
  assertEquals([server.count(/no recording to replay$/), server.count(/To reproduce/)], [2, 0]);
  assert(server.count(/^ {4}at .*badWatcher/));
});

Deno.test("the operator, and not the player, is told of mistakes", async () => {
  await using server = await startTally({
    identify: ({ name }) => ({ playerId: name === "number" ? 17 as never : name }),
    onCommand: function careless(_guest, data) {
      return new Add((data as { a: { b: number } }).a.b);
    },
  });
  await using clients = new Clients();
  const { client } = await clients.enter(server.url, { name: "Ann" });
  client.send({});
  await clients.until(() => client.status === "closed");
  assertEquals(client.reason, "the server had an error");
  assertEquals([server.count(/^onCommand threw.*'b'/), server.count(/^ {4}at .*careless/)], [1, 1]);
  await clients.enter(server.url, { name: "number" });
  assertEquals(server.count(/playerId is the number 17/), 1);
  using game = bootTally();
  new NetClient(game, protocol("Tally", { components: [Member] }), {
    connect: () => clients.open(server.url),
  });
  await clients.until(() => (game.step(), server.count(/differs.*fingerprint is .*, not /)));
  await assertRejects(() => startTally({ rejoinTime: 1 } as never), TypeError, 'in "limits"');
  await assertRejects(() => startTally({ maxClients: 1 } as never), TypeError, 'Use "players"');
});

Deno.test("a missing permission has one line and its exit code", async () => {
  for (
    const [permissions, pattern] of [
      ["-RWE", /^3 Cannot listen .*--allow-net\n$/],
      ["-RWN", /^1 .*INIT_CWD.*--allow-env.*\n$/],
    ] as const
  ) {
    const { code, text } = await run(permissions, TALLY_MAIN, "--no-store", "--port", "0");
    assertMatch(`${code} ${text}`, pattern);
  }
});
