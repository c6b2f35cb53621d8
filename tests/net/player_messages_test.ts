import { Game, type GameBuilder } from "@basalt/core";
import { NetClient, protocol, type Transport } from "@basalt/core/net";
import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { decode, encode } from "cborg";
import { ServerReasons } from "../../core/net/protocol/reasons.ts";
import { installRace, RACE, Runner, Session } from "./fixtures.ts";

const WARNING = "The server is not responding.";

function fail(message: string): never {
  throw new Error(message);
}

function playing(options = {}) {
  const session = new Session(options);
  const joined = session.join();
  session.step(9);
  return { session, ...joined };
}

/** A client whose server is the test itself. */
function withMockServer(options = {}) {
  const game = Game.boot({ features: [installRace] });
  const transport: Transport = { send() {}, onmessage: null };
  const client = new NetClient(game, RACE, { connect: () => transport, ...options });
  const receive = (data: unknown) => transport.onmessage!(new MessageEvent("message", { data }));
  return { game, client, transport, receive };
}

const textsOf = ({ reason, message }: NetClient) => [reason, message];

Deno.test("each of the server's own reasons has a message, and stays the client's reason", () => {
  const reasons = [
    ...Object.values(ServerReasons),
    "it sent 2000 bytes at once, and the limit is 1024",
    "it speaks version 1 of Basalt's messages, and the server 2",
  ];
  for (const reason of reasons) {
    const { client, receive } = withMockServer();
    receive(encode([1, reason, false]));
    assertEquals(client.reason, reason);
    assert(/^[A-Z].*\.$/.test(client.message!), client.message);
    assertFalse(client.message!.includes(reason), client.message);
  }
});

Deno.test("a BYE has the form that released clients read", () => {
  const session = new Session();
  let bye;
  session.network.connect(session.server).onmessage = ({ data }) => bye = decode(data);
  session.step(310);
  assertEquals(bye, [1, "it said no hello", true, undefined]);
});

Deno.test("a client that starts late is told so, and the message goes once it plays", () => {
  const session = new Session();
  const { client } = session.join();
  assertEquals(client.message, undefined);
  session.network.step([session.host], 310);
  assertEquals(textsOf(client), ["it said no hello", "Joining took too long."]);
  session.step(60);
  assertEquals([client.status, client.message], ["playing", undefined]);
});

Deno.test("a refused client is told why, without the technical detail", () => {
  const { session } = playing({ maxClients: 1 });
  const extra = session.join();
  const { name, ...options } = RACE;
  const newer = session.join({ net: protocol(name, { ...options, version: 2 }) });
  session.step(9);
  assertEquals(extra.client.message, "The server is full. Try again later.");
  assertEquals(newer.client.message, "The server runs a different version of the game.");
});

Deno.test("a reason that the game gives is passed on", () => {
  const refused = playing({ onJoin: () => fail("That name is taken!") });
  assertEquals(refused.client.message, "The server did not let you join: That name is taken!");
  for (
    const [reason, message] of [
      ["no running", "You were removed from the game: no running."],
      ["", "You were removed from the game."],
      [undefined, "You were removed from the game."],
    ]
  ) {
    const { session, client } = playing();
    session.server.kick(1, reason);
    session.step();
    assertEquals(client.message, message);
  }
});

Deno.test("what a client notices for itself has a message", () => {
  const unreachable = withMockServer();
  unreachable.transport.onclose!(undefined as never);
  assertEquals(textsOf(unreachable.client), [
    "the server cannot be reached",
    "Cannot reach the server. It may be offline, or the address may be wrong.",
  ]);

  const other = withMockServer();
  other.receive("hello");
  assertEquals(other.client.message, "The server at this address is not for this game.");

  const { session, game, client, lines } = playing();
  session.network.cut(lines[0]);
  assertEquals(client.message, "The connection to the server was lost.");
  session.step(60);
  game.restart();
  assertEquals(client.message, "Your game was restarted or loaded, so it has to join again.");
  client.leave();
  assertEquals(textsOf(client), ["it left", "You left the game."]);

  const disposed = playing();
  disposed.game.dispose();
  assertEquals(disposed.client.message, "You left the game.");
});

Deno.test("an update that cannot be applied has a message without the error's text", () => {
  const observe = (game: GameBuilder) => game.observe(Runner, { onAdd: () => fail("oops") });
  const session = new Session();
  const { client } = session.join({ features: [installRace, observe] });
  assertThrows(() => session.step(9), Error, "oops");
  assertEquals(client.message, "Your game could not apply an update from the server.");
});

Deno.test("2 s of silence is a warning, which the next update clears", () => {
  const { session, game, client } = playing();
  session.host.world.spawn([new Runner(9)]);
  session.step(3);
  session.network.step([game], 115);
  assertEquals(client.message, undefined);
  session.network.step([game], 10);
  assertEquals([client.status, ...textsOf(client)], ["playing", undefined, WARNING]);
  session.step(61);
  assertEquals(client.message, undefined);
});

Deno.test("a server that never answers causes the warning too, until the timeout and after", () => {
  const { game, client } = withMockServer({ timeout: 3 });
  game.step(125);
  assertEquals([client.status, ...textsOf(client)], ["joining", undefined, WARNING]);
  game.step(120);
  assertEquals(textsOf(client), ["the server fell silent", WARNING]);
});

for (
  const [name, [options, prepare]] of Object.entries({
    "an idle server": [{}, () => {}],
    "a server that seldom sends": [{ sendEvery: 59 }, () => {}],
    "a paused server": [{}, (host: Game) => host.pause()],
    "a server in a hit-stop": [{}, (host: Game) => host.world.clock.freezeFor(10)],
  })
) {
  Deno.test(`${name} causes no warning`, () => {
    const { session, client } = playing({ latency: 0.1, jitter: 0.4, ...options });
    prepare(session.host);
    for (let tick = 0; tick < 900; tick++) {
      session.step();
      assertEquals(client.message, undefined, `at tick ${tick}`);
    }
    assertEquals(client.status, "playing");
  });
}

Deno.test("the time that a tab was hidden causes no warning", () => {
  const { session, game, client } = playing();
  session.network.step([game], 66);
  game.frame(60);
  game.step();
  assertEquals([client.status, client.message], ["playing", undefined]);
});
