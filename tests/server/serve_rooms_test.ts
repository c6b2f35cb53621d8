import type { Game } from "@basalt/core";
import { NetClient, protocol } from "@basalt/core/net";
import type { JoinRequest } from "@basalt/core/server";
import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { ServerReasons } from "../../core/net/protocol/reasons.ts";
import { Add, bootTally, Join, Leave, Member, UNLUCKY } from "./tally.ts";
import { Clients, metric, startTally, tempFolder } from "./tally_fixtures.ts";

const SECRET = "a secret of enough letters";

Deno.test("rooms are separate, and an empty one is put away and comes back as it was", async () => {
  using folder = tempFolder();
  for (const store of [undefined, `${folder.path}/new/rooms.db`]) {
    const boots: [string, boolean][] = [];
    const games: Game[] = [];
    await using server = await startTally({
      store,
      rooms: 3,
      limits: { emptyRoomTime: 0.05 },
      boot: (room, { isNew }) => (boots.push([room, isNew]), games[games.push(bootTally()) - 1]),
    });
    await using clients = new Clients();
    const ann = await clients.enter(`${server.url}?room=a`);
    const bob = await clients.enter(`${server.url}?room=b`);
    ann.client.send(3);
    bob.client.send(4);
    await clients.until(() => ann.tally().total === 3 && bob.tally().total === 4);
    ann.client.leave();
    await clients.until(() => server.count(/^Saved Tally in room "a"/));
    assertEquals([games[1].disposed, games[2].disposed], [true, false]);
    const back = await clients.enter(`${server.url}?room=a`);
    assertEquals([back.tally().total, back.tally().leaves, back.members().length], [3, 1, 1]);
    assertEquals(boots, [["default", true], ["a", true], ["b", true], ["a", false]]);
  }
});

Deno.test("by default there is one room", async () => {
  await using server = await startTally();
  await using clients = new Clients();
  assertEquals(
    (await clients.enter(`${server.url}?room=a`)).client.reason,
    ServerReasons.noSuchRoom,
  );
  assertEquals((await clients.enter(`${server.url}?room=default`)).client.seat, 1);
  assertEquals((await clients.enter(`${server.url}?room=`)).client.seat, 2);
});

Deno.test("running and stored rooms are limited, and an empty room makes way", async () => {
  await using server = await startTally({
    rooms: 2,
    storedRooms: 4,
    limits: { emptyRoomTime: 999 },
  });
  await using clients = new Clients();
  const enter = (room: string) => clients.enter(`${server.url}?room=${encodeURIComponent(room)}`);
  const leave = async ({ client }: { client: NetClient }) => {
    const before = server.count(/is gone/);
    client.leave();
    await clients.until(() => server.count(/is gone/) > before);
  };
  const ann = await enter("a");
  const bob = await enter("b");
  assertEquals([ann.client.status, bob.client.status], ["playing", "playing"]);
  assertEquals((await enter("c")).client.reason, ServerReasons.tooManyRooms);
  await leave(ann);
  await leave(await enter("c"));
  assertEquals((await enter("d")).client.reason, ServerReasons.tooManyRooms);
  assertEquals((await enter("a")).client.status, "playing");
  for (const name of ["a\nb", "x".repeat(65)]) {
    assertEquals((await enter(name)).client.reason, ServerReasons.noSuchRoom);
  }
});

Deno.test("joins during a boot share it, and a stop does not wait for one", async () => {
  const gates = { slow: Promise.withResolvers<void>(), stuck: Promise.withResolvers<void>() };
  const boots: string[] = [];
  let identified = 0;
  const late = bootTally();
  await using server = await startTally({
    rooms: 3,
    identify: () => ({ playerId: `${++identified}` }),
    async boot(room) {
      boots.push(room);
      await gates[room as keyof typeof gates]?.promise;
      return room === "stuck" ? late : bootTally();
    },
  });
  await using clients = new Clients();
  const [ann, bob, quitter] = [1, 2, 3].map(() => clients.join(`${server.url}?room=slow`));
  const waiter = clients.join(`${server.url}?room=stuck`);
  await clients.until(() => identified === 4);
  quitter.client.leave();
  await clients.until(() => quitter.sockets[0].isClosed);
  gates.slow.resolve();
  await clients.until(() => ann.members().length === 2 && bob.members().length === 2);
  assertEquals([boots.sort(), server.count(/joined/)], [["default", "slow", "stuck"], 2]);
  await server.close();
  gates.stuck.resolve();
  await clients.until(() => late.disposed && waiter.sockets[0].bye === ServerReasons.stopped);
});

Deno.test("no room starts for a client that is not valid and identified", async () => {
  const boots: string[] = [];
  await using server = await startTally({
    rooms: 9,
    boot: (room) => (boots.push(room), bootTally()),
    identify: ({ room }) => room === "stranger" ? undefined : { playerId: room },
  });
  await using clients = new Clients();
  const stranger = await clients.enter(`${server.url}?room=stranger`);
  assertEquals(stranger.client.reason, ServerReasons.notIdentified);
  const noise = clients.open(`${server.url}?room=noise`).on("open", () => noise.send("hello"));
  using game = bootTally();
  const other = new NetClient(game, protocol("Tally", { components: [Member] }), {
    connect: () => clients.open(`${server.url}?room=other`),
  });
  await clients.until(() => (game.step(), other.status === "closed" && noise.isClosed));
  assert(/differs.*the server has/.test(other.reason!), other.reason);
  assertEquals([noise.bye, boots], [ServerReasons.malformed, ["default"]]);
});

Deno.test("a room that throws stops alone, tells nothing of that frame, and leaves a recording", async () => {
  using folder = tempFolder();
  await using server = await startTally({ store: `${folder.path}/a.db`, rooms: 3, sendEvery: 1 });
  await using clients = new Clients();
  const ann = await clients.enter(`${server.url}?room=../a`);
  const bob = await clients.enter(`${server.url}?room=b`);
  ann.client.send(2);
  await clients.until(() => ann.tally().total === 2);
  ann.client.send(UNLUCKY);
  await clients.until(() => ann.sockets[0].isClosed);
  assertEquals([ann.sockets[0].bye, ann.tally().total], [ServerReasons.roomFailed, 2]);
  bob.client.send(1);
  await clients.until(() => bob.tally().total === 1 && ann.tally().leaves === 1);
  assertEquals([ann.tally().total, ann.members().length, bob.sockets.length], [2, 1, 1]);

  const [, path] = /^Room "..\/a" failed: .*unlucky at 15.* replay (.*)$/m.exec(
    server.lines.join("\n"),
  )!;
  assert(path.startsWith(`${folder.path}/crash-`), path);
  using game = bootTally();
  assertThrows(() => game.replay(Deno.readFileSync(path)), Error, "unlucky at 15");
});

Deno.test("a boot that throws fails the start for the default room, and backs off for another", async () => {
  const fail = () => Promise.reject(new Error("no level"));
  await assertRejects(() => startTally({ boot: fail }), Error, "no level");
  await assertRejects(() => startTally({ boot: () => 1 as never }), Error, "must return a Game");
  let failures = 0;
  let isBroken = true;
  await using server = await startTally({
    rooms: 2,
    boot: (room) => room === "a" && isBroken ? (failures++, fail()) : bootTally(),
  });
  await using clients = new Clients();
  const ann = clients.join(`${server.url}?room=a`);
  // A refusal that names the room instead of the error was given without a boot.
  await clients.until(() => server.count(/^Refused .*\(room "a"\)$/));
  isBroken = false;
  await clients.until(() => ann.client.status === "playing");
  assertEquals(server.count(/^Room "a" failed: no level$/), failures);
  assertEquals(await metric(server.port, "room_failures_total"), failures);
});

Deno.test("forty rooms that fill and empty at once keep their own totals over a restart", async () => {
  using folder = tempFolder();
  const options = { store: `${folder.path}/a.db`, rooms: 41, limits: { emptyRoomTime: 0.01 } };
  for (const visit of [1, 2]) {
    await using server = await startTally(options);
    await using clients = new Clients();
    const members = Array.from(
      { length: 40 },
      (_, room) => clients.join(`${server.url}?room=${room}`),
    );
    await clients.until(() => members.every(({ client }) => client.status === "playing"));
    members.forEach(({ client }, room) => client.send(100 + room));
    await clients.until(() =>
      members.every(({ tally }, room) => tally().total === visit * (100 + room))
    );
    for (const { client } of members.slice(20)) client.leave();
    await clients.until(async () => await metric(server.port, "rooms") === 20);
    assertEquals(members.map(({ tally }) => tally().leaves), Array(40).fill(visit - 1));
  }
});

Deno.test("hooks return an event, a list or nothing, and one that fails affects only its client", async () => {
  const left: string[] = [];
  await using server = await startTally({
    onJoin({ seat, playerId, name, room }) {
      if (name === "banned") throw new Error("You are banned");
      if (name === "async") return Promise.reject(new Error("late"));
      return [new Join(seat, playerId, `${name} in ${room}`), new Add(1)];
    },
    onRename: ({ seat, playerId, name }) => [new Leave(seat), new Join(seat, playerId, name)],
    onLeave({ name }) {
      left.push(name);
      throw new Error("oops");
    },
    onCommand: (_guest, data) => data === "half" ? [new Add(100), 5 as never] : undefined,
  });
  await using clients = new Clients();
  const ann = await clients.enter(server.url, { name: "Ann", secret: SECRET });
  assertEquals([ann.members()[0].name, ann.tally().total], ["Ann in default", 1]);
  assertEquals(
    (await clients.enter(server.url, { name: "banned" })).client.reason,
    "You are banned",
  );
  const hasty = await clients.enter(server.url, { name: "async" });
  assertEquals(hasty.client.reason, "the server had an error");
  assertEquals(server.count(/^onJoin threw .*Promise/), 1);
  const anna = await clients.enter(server.url, { name: 'An"na\n\x1b[2J\u202e', secret: SECRET });
  const bob = await clients.enter(server.url, { name: "Bob" });
  bob.client.send("nothing");
  bob.client.send("half");
  await clients.until(() => server.count(/^onLeave threw for seat \d: oops$/));
  anna.client.send("nothing");
  await clients.until(() => anna.tally().total === 2);
  assertEquals([left, anna.client.status], [["Bob"], "playing"]);
  assert(server.lines.includes('Seat 1 "An\\"na [2J\\u{202e}" has a new name'), `${server.lines}`);
});

Deno.test("identify names the player or refuses, in limited time, and no secret is logged", async () => {
  const requests: JoinRequest[] = [];
  await using server = await startTally({
    limits: { identifyTime: 0.05 },
    identify(request) {
      const { credentials, headers } = request;
      requests.push(request);
      if (credentials === "ticket-good") return { playerId: "account 7", name: "Ann" };
      if (credentials === "ticket-slow") return new Promise(() => {});
      if (credentials === "ticket-odd") return credentials as never;
      throw new Error(`no account for ${credentials} or ${headers.get("cookie")}`);
    },
  });
  await using clients = new Clients();
  const headers = { cookie: "id=ticket-cookie" };
  const ann = await clients.enter(server.url, {
    credentials: "ticket-good",
    secret: SECRET,
    headers,
  });
  assertEquals(ann.members(), [new Member(1, "account 7", "Ann")]);
  const [{ address, room, playerId, headers: seen }] = requests;
  assertEquals([address, room, seen.get("cookie")], ["127.0.0.1", "default", headers.cookie]);
  assert(/^[0-9a-f]{32}$/.test(playerId!));
  for (const credentials of ["ticket-bad", "ticket-odd"]) {
    const { client } = await clients.enter(server.url, { credentials, headers });
    assertEquals(client.reason, ServerReasons.notIdentified);
  }
  const slow = clients.join(server.url, { credentials: "ticket-slow" });
  await clients.until(() => slow.sockets[0]?.bye === ServerReasons.busy);
  assertEquals([server.count(/no account for \*\*\*/), server.count(/ticket|a secret/)], [1, 0]);
});
