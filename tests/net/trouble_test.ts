import type { GameBuilder } from "@basalt/core";
import { NetClient, NetServer, protocol } from "@basalt/core/net";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { encode } from "cborg";
import { Action, installRace, Place, RACE, Runner, Session } from "./fixtures.ts";

function fail(message: string): never {
  throw new Error(message);
}

Deno.test("what onLeave throws comes out of the next frame, and never out of a transport", () => {
  const session = new Session({ onLeave: () => fail("oops") });
  const bad = session.join();
  const good = session.join();
  session.step(9);
  bad.lines[0].send(Uint8Array.of(0xff));
  session.network.advance(0);
  assertThrows(() => session.host.step(), Error, "oops");
  session.step(9);
  assertEquals([bad.client.status, good.client.status], ["closed", "playing"]);
  assertThrows(() => session.server.close(), Error, "oops");
});

Deno.test("an onJoin that throws after a restart drops only that client", () => {
  let barred = 0;
  const session = new Session({ onJoin: ({ seat }) => seat === barred && fail("not you") });
  const clients = [session.join().client, session.join().client];
  session.step(9);
  barred = 1;
  session.host.restart();
  session.step(9);
  assertEquals([clients[0].reason, clients[1].status], ["not you", "playing"]);
});

Deno.test("clients catch up after an update that the server could not make", () => {
  const session = new Session();
  const { world } = session.join();
  const server = session.host.world;
  session.step(9);
  server.spawn([Place({ heading: 5 })]);
  Object.assign(server.single(Runner), { name: () => {} });
  assertThrows(() => session.step(3), Error, "Cannot replicate Runner.name");
  Object.assign(server.single(Runner), { name: "Ann" });
  session.step(9);
  assertEquals([world.single(Runner).name, world.query(Place).count()], ["Ann", 2]);
});

Deno.test("a client gets the world anew after an update that it could not apply", () => {
  let failures = 1;
  const observe = (game: GameBuilder) =>
    game.observe(Runner, { onAdd: () => failures-- > 0 && fail("oops") });
  const session = new Session();
  for (const seat of [8, 9]) session.host.world.spawn([new Runner(seat), Place]);
  const { world, client } = session.join({ features: [installRace, observe] });
  assertThrows(() => session.step(9), Error, "oops");
  session.step(60);
  assertEquals([client.status, world.query(Runner).count(), world.query().count()], [
    "playing",
    3,
    3,
  ]);
});

Deno.test("a connect that throws on a retry is tried again, and stops no frame", () => {
  let calls = 0;
  const session = new Session();
  const { client, lines } = session.join({
    wrap: (line) => ++calls === 2 ? fail("offline") : line,
  });
  session.step(9);
  session.network.cut(lines[0]);
  session.step(20);
  assertEquals(client.reason, "the server cannot be reached: offline");
  session.step(60);
  assertEquals([client.status, client.seat], ["playing", 1]);
});

Deno.test("a command that is too large is refused before it costs the seat", () => {
  const heard: unknown[] = [];
  const session = new Session({ maxMessageBytes: 100, onCommand: (_, data) => heard.push(data) });
  const { client } = session.join();
  session.step(9);
  assertThrows(() => client.send("x".repeat(97)), RangeError, "it takes 101 bytes");
  client.send("x".repeat(96));
  session.step(9);
  assertEquals([client.status, heard.length], ["playing", 1]);
});

Deno.test("clients see how the game stood when the server closed", () => {
  const session = new Session({ latency: 0.05 });
  const { world, client } = session.join();
  session.step(30);
  session.host.world.spawn([new Runner(9, "winner")]);
  session.server.close();
  session.step(9);
  assertEquals([client.reason, world.query(Runner).count()], ["the server has stopped", 2]);
});

Deno.test("a long hit-stop on the server loses no client", () => {
  const session = new Session({ timeout: 3 });
  const { lines } = session.join({ timeout: 3 });
  session.step(9);
  session.host.world.clock.freezeFor(10);
  session.step(400);
  assertEquals(lines.length, 1);
});

Deno.test("a load does not bring back what an absent guest once held", () => {
  const session = new Session();
  const { game, world, lines } = session.join();
  world.axes(Action).setValue("move", 1);
  session.step(30);
  const save = session.host.save();
  const { x } = session.host.world.single(Place);
  session.network.cut(lines[0]);
  session.games.splice(session.games.indexOf(game), 1);
  session.host.load(save);
  session.step(30);
  assertEquals(session.host.world.single(Place).x, x);
});

Deno.test("joining over and over gains no more commands, and keeps no guest from rejoining", () => {
  let commands = 0;
  let hello;
  const session = new Session({ maxClients: 4, maxMessageRate: 5, onCommand: () => commands++ });
  const spy = (line) => {
    const send = line.send.bind(line);
    return Object.assign(line, { send: (bytes) => (hello ??= bytes, send(bytes)) });
  };
  const { client, lines } = session.join({ wrap: spy });
  session.step(600);
  for (let tick = 0; tick < 120; tick++) {
    const line = session.network.connect(session.server);
    for (const bytes of [hello, encode([3, 0]), encode([4])]) line.send(bytes);
    if (tick === 80) session.network.cut(lines[0]);
    session.step();
  }
  assert(commands > 20 && commands < 30, `${commands} commands`);
  assertEquals([client.status, client.seat, lines.length], ["playing", 1, 2]);
});

Deno.test("a game takes one server or one client, and a disposed client is closed", () => {
  const { host, network, server } = new Session();
  const connect = () => network.connect(server);
  assertThrows(() => new NetServer(host, RACE), Error, "already has a server");
  assertThrows(() => new NetClient(host, RACE, { connect }), Error, "play in this one on seat 0");
  server.close();
  assertEquals(new NetServer(host, protocol("Next", {})).guests, []);

  const { game, client } = new Session().join();
  assertThrows(() => new NetServer(game, RACE), Error, "already has a client");
  game.dispose();
  assertEquals(client.status, "closed");
});
