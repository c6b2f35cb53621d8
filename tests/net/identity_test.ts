import { Game } from "@basalt/core";
import { NetClient, playerSecret } from "@basalt/core/net";
import { assert, assertEquals, assertFalse, assertNotEquals, assertThrows } from "@std/assert";
import { decode, encode } from "cborg";
import { readHello, refuse } from "../../core/net/server/hello.ts";
import { ServerReasons } from "../../core/net/protocol/reasons.ts";
import { installRace, RACE, Session } from "./fixtures.ts";

const ANN = "a secret that only Ann has";
const BOB = "a secret that only Bob has";

function fail(message: string): never {
  throw new Error(message);
}

/** Joins through `accept` with these options. */
function joinWith(session: Session, accepted: object, options = {}) {
  const game = Game.boot({ features: [installRace] });
  const server = { accept: (transport) => session.server.accept(transport, accepted) };
  session.games.push(game);
  return new NetClient(game, RACE, { connect: () => session.network.connect(server), ...options });
}

/** The bytes that a client sends first. */
function helloOf(options = {}): Uint8Array {
  let hello;
  using game = Game.boot({ features: [installRace] });
  new NetClient(game, RACE, {
    connect: () => ({ send: (bytes) => hello ??= bytes, onmessage: null }),
    ...options,
  });
  game.step();
  return hello!;
}

Deno.test("a secret gives the same playerId on every server, and no secret a random one", () => {
  const [first, second] = [0, 1].map(() => {
    const session = new Session();
    for (const secret of [ANN, BOB, undefined]) session.join({ secret });
    session.step(9);
    return session.server.guests.map(({ playerId }) => playerId);
  });
  assertEquals([first[0], second[0], second[1]], [
    "6161b4dd8d27ac6ffb0cda4dfb4407f1",
    first[0],
    first[1],
  ]);
  assertEquals(new Set([...first, ...second]).size, 4);
});

Deno.test("a second connection of a player takes the seat over, even on a full server", () => {
  const session = new Session({ maxClients: 1 });
  const first = session.join({ secret: ANN }).client;
  session.step(9);
  const second = session.join({ secret: ANN }).client;
  session.step(9);
  assertEquals([first.status, first.reason], ["closed", ServerReasons.joinedElsewhere]);
  assertEquals([second.status, second.seat, session.left], ["playing", 1, []]);
});

Deno.test("a seat's token does not let another player take the seat", () => {
  const session = new Session();
  const owners = [session.join({ secret: ANN }).client, session.join().client];
  session.step(9);
  const others = [
    session.join({ token: owners[0].token }).client,
    session.join({ token: owners[0].token, secret: BOB }).client,
    joinWith(session, { playerId: "cy" }, { token: owners[0].token, secret: ANN }),
    joinWith(session, { playerId: "di" }, { token: owners[1].token }),
  ];
  session.step(9);
  assertEquals([...owners, ...others].map(({ status, seat }) => status === "playing" && seat), [
    1,
    2,
    3,
    4,
    5,
    6,
  ]);
});

Deno.test("a player who leaves and joins within one step is never in two seats", () => {
  const log: string[] = [];
  const session = new Session({ onJoin: () => log.push("join"), onLeave: () => log.push("leave") });
  const line = session.network.connect(session.server);
  for (const bytes of [helloOf({ secret: ANN }), encode([4])]) line.send(bytes);
  const { client } = session.join({ secret: ANN });
  session.step(60);
  assertEquals([log, client.status], [["join", "leave", "join"], "playing"]);
});

Deno.test("accept's options name the player, and admit sees new and retaken seats", () => {
  const session = new Session();
  const calls: boolean[] = [];
  const accepted = { playerId: "account 7", name: "Ann", admit: (isNew) => void calls.push(isNew) };
  joinWith(session, accepted, { name: "Admin", secret: BOB });
  session.step(9);
  const second = joinWith(session, accepted);
  session.step(9);
  const refused = joinWith(session, { ...accepted, admit: () => "not now" });
  session.step(9);
  assertEquals(session.server.guests.map(({ playerId, name }) => [playerId, name]), [[
    "account 7",
    "Ann",
  ]]);
  assertEquals([calls, second.status], [[true, false], "playing"]);
  assertEquals([refused.status, refused.message], [
    "closed",
    "The server did not let you join: not now.",
  ]);
  for (const bad of [{ playerId: "" }, { name: 3 }, { admit: true }, { admitt() {} }]) {
    assertThrows(() => joinWith(session, bad), Error, "Cannot accept a client");
  }
});

Deno.test("an admit that throws, or answers with a promise, lets nobody in", () => {
  const session = new Session();
  const client = joinWith(session, { admit: () => fail("oops") });
  session.step(9);
  assertEquals(client.reason, "oops");
  joinWith(session, { admit: () => Promise.resolve() });
  assertThrows(() => session.step(9), TypeError, "admit must return a string or undefined");
  assertEquals(session.server.guests, []);
});

Deno.test("onRefuse hears of each connection that never had a seat, and of no other", () => {
  const refusals: unknown[] = [];
  const session = new Session({ maxClients: 1, onRefuse: (...args) => refusals.push(args) });
  session.join({ secret: ANN });
  session.step(9);
  const { lines } = session.join();
  const { client } = session.join({ secret: ANN });
  session.step(9);
  client.leave();
  session.step(9);
  assertEquals(refusals, [[ServerReasons.full, lines[0].other]]);
});

Deno.test("credentials may exceed maxMessageBytes, up to their own limit, but a name may not", () => {
  const session = new Session();
  const largest = { secret: "€".repeat(256), credentials: "é".repeat(4096), name: "n".repeat(900) };
  const clients = [session.join(largest).client, session.join({ name: "n".repeat(1100) }).client];
  session.step(9);
  assertEquals(clients.map(({ status }) => status), ["playing", "closed"]);
  assertEquals(readHello(helloOf(largest)).credentials, largest.credentials);

  const start = decode(helloOf()).slice(0, 6);
  for (const rest of [["short"], [7], [ANN, "é".repeat(4097)], [ANN, {}]]) {
    assertEquals(readHello(encode([...start, ...rest])), { refusal: ServerReasons.malformed });
  }
  for (const options of [{ secret: "hunter2" }, { credentials: "hunter2".repeat(1200) }]) {
    assertFalse(
      assertThrows(() => helloOf(options), TypeError, "must be a string of").message.includes(
        "hunter2",
      ),
    );
  }
});

Deno.test("refuse tells a client why, without a server", () => {
  const session = new Session();
  const gate = { accept: (transport) => refuse(transport, ServerReasons.noSuchRoom, false) };
  const { client } = session.join({ wrap: () => session.network.connect(gate) });
  session.step(3);
  assertEquals([client.status, client.message], [
    "closed",
    "There is no such room on this server.",
  ]);
});

Deno.test("playerSecret keeps one secret for each origin, even if storage is blocked", () => {
  const original = Object.getOwnPropertyDescriptor(globalThis, "localStorage")!;
  const useStorage = (get) =>
    Object.defineProperty(globalThis, "localStorage", { get, configurable: true });
  const items = new Map();
  try {
    useStorage(() => ({
      getItem: (key) => items.get(key) ?? null,
      setItem: items.set.bind(items),
    }));
    const secret = playerSecret("wss://a.test/one");
    assertEquals([playerSecret(new URL("https://a.test:443/two")), ...items.values()], [
      secret,
      secret,
    ]);
    for (const url of ["wss://b.test", "wss://a.test:8443", "ws://a.test"]) {
      assertNotEquals(playerSecret(url), secret);
    }
    for (const bad of ["a.test:80", "file:///a", undefined]) {
      assertThrows(() => playerSecret(bad), Error, "serverUrl");
    }
    useStorage(() => fail("blocked"));
    assertEquals(playerSecret("wss://c.test"), playerSecret("wss://c.test"));
  } finally {
    Object.defineProperty(globalThis, "localStorage", original);
  }
});

/** Keeps connections that each join, leave on being welcomed, and start again at once. */
function churn(session: Session, count: number, accepted = {}) {
  const hello = helloOf();
  const counts = { joins: 0, attempts: 0 };
  const server = { accept: (transport) => session.server.accept(transport, accepted) };
  function connect(): void {
    const line = session.network.connect(server);
    counts.attempts++;
    line.onmessage = ({ data }) => {
      if (decode(data)[0] !== 5) return;
      counts.joins++;
      line.send(encode([4]));
    };
    line.onclose = connect;
    line.send(hello);
  }
  for (let made = 0; made < count; made++) connect();
  return counts;
}

Deno.test("two connections that join and leave in a loop do not keep a newcomer out", () => {
  const session = new Session({ latency: 0.01, maxClients: 4 });
  const counts = churn(session, 2);
  session.step(300);
  const { client, lines } = session.join();
  session.step(100);
  assertEquals([client.status, lines.length], ["playing", 1]);
  assert(counts.joins > 24 && counts.joins <= 24 + 2 * 400 / 60, `${counts.joins} joins`);
});

Deno.test("joins that admit refuses take nothing from the shared limit", () => {
  const session = new Session({ latency: 0.01, maxClients: 4, maxJoinRate: 0.01 });
  const counts = churn(session, 2, { admit: () => ServerReasons.joiningTooOften });
  session.step(60);
  const clients = [0, 1, 2, 3].map(() => session.join().client);
  session.step(9);
  assert(counts.attempts > 30);
  assertEquals(clients.map(({ status }) => status), Array(4).fill("playing"));
});

Deno.test("clients wait their turn for longer than the timeout, are told so, and may give up", () => {
  const session = new Session({ maxClients: 2, maxJoinRate: 0.2, timeout: 3 });
  for (let count = 0; count < 4; count++) {
    const { client } = session.join();
    session.step(3);
    client.leave();
  }
  const [quitter, patient, extra] = [0, 1, 2].map(() => session.join({ timeout: 3 }));
  session.step(3);
  assertEquals(extra.client.message, "The server is busy.");
  for (const { client } of [extra, quitter]) client.leave();
  session.step(240);
  assertEquals(
    patient.client.message,
    "The server is busy. You are waiting for your turn to join.",
  );
  session.step(60);
  assertEquals([patient.client.status, patient.client.message, patient.lines.length], [
    "playing",
    undefined,
    1,
  ]);
});
