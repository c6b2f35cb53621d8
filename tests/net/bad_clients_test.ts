import { assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { encode } from "cborg";
import { Action, Place, runnerAt, Session } from "./fixtures.ts";

/** Has one client misbehave while another runs for `ticks`, and gives why the first was dropped. */
function dropped(misbehave, { ticks = 30, wrap = undefined, ...options } = {}) {
  const session = new Session(options);
  const good = session.join();
  const bad = session.join({ wrap });
  session.step(30);
  good.world.axes(Action).setValue("move", 1);
  misbehave(bad.lines[0], session);
  session.step(ticks);
  assertEquals([good.client.status, good.lines.length], ["playing", 1]);
  assertAlmostEquals(
    session.host.world.get(runnerAt(session.host.world, 1)!, Place).x,
    ticks / 10,
    0.5,
  );
  return session.left.join();
}

const input = (actions, tick = 100, received = 2) => encode([2, tick, received, actions]);

for (
  const [name, [message, reason]] of Object.entries({
    "no bytes": [new Uint8Array(), "malformed"],
    "not CBOR": [Uint8Array.of(0xff, 1), "malformed"],
    "a list that claims four billion items": [Uint8Array.of(0x9a, 255, 255, 255, 255), "malformed"],
    "deep nesting": [new Uint8Array(1000).fill(0x81), "malformed"],
    "an unknown kind": [encode([99]), "malformed"],
    "NaN": [input([0, 0, NaN, 0]), "malformed"],
    "a huge axis": [input([0, 0, 1e300, 0]), "malformed"],
    "an action that does not exist": [input([3, 1, 0, 0]), "malformed"],
    "one action twice": [input([1, 0, 0, 1, 1, 0, 0, 1]), "malformed"],
    "half an action": [input([0, 1]), "malformed"],
    "an old tick": [input([], 1), "back in time"],
    "an answer to messages never sent": [input([], 100, 5000), "miscounted"],
    "a second hello": [encode([0, 1, "", "", "", 0]), "out of turn"],
    "a command that nothing takes": [encode([3, "hi"]), "takes no commands"],
    "too much": [new Uint8Array(1025), "1025 bytes at once, and the limit is 1024"],
  })
) {
  Deno.test(`a client that sends ${name} is dropped alone`, () => {
    assertStringIncludes(dropped((line) => line.send(message)), reason);
  });
}

Deno.test("a client that floods is dropped alone", () => {
  let commands = 0;
  const flood = (line) => Array.from({ length: 5000 }, () => line.send(encode([3, 0])));
  assertEquals(dropped(flood, { onCommand: () => commands++ }), "2: it sent too many messages");
  assertAlmostEquals(commands, 1200, 5);
});

Deno.test("a client that talks but never reads is dropped alone", () => {
  const deafen = (line) => line.onmessage = () => {};
  assertEquals(
    dropped(deafen, { ticks: 200, timeout: 2, rejoinTime: 0.1 }),
    "2: it could not keep up",
  );
});

Deno.test("a client whose bytes pile up, or whose transport throws, is dropped alone", () => {
  const options = { rejoinTime: 0.05 };
  assertEquals(
    dropped((line) => line.other.bufferedAmount = 2 << 20, options),
    "2: it could not keep up",
  );
  const breakSend = (line) =>
    line.other.send = () => {
      throw new Error("broken pipe");
    };
  assertEquals(dropped(breakSend, options), "2: its connection was lost");
});

Deno.test("connections that say nothing neither stay nor keep a client out", () => {
  const session = new Session({ maxClients: 2 });
  let closed = 0;
  for (let count = 0; count < 50; count++) {
    session.network.connect(session.server).onclose = () => closed++;
  }
  const { client } = session.join();
  session.step(9);
  assertEquals([client.status, closed], ["playing", 48]);
  session.step(300);
  assertEquals(closed, 50);
});

Deno.test("a client of another version of the messages is told so", () => {
  const session = new Session();
  const line = session.network.connect(session.server);
  let answer = "";
  line.onmessage = ({ data }) => answer = new TextDecoder().decode(data);
  line.send(encode([0, 1, "", "", "", 0, "more"]));
  session.step(2);
  assertStringIncludes(answer, "it speaks version 1 of Basalt's messages, and the server 2");
});
