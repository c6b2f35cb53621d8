/** A hidden tab is a game that is not stepped, while its transport still delivers messages. */
import { assert, assertEquals } from "@std/assert";
import { encode } from "cborg";
import { Action, Hopped, Place, Runner, runnerAt, Session } from "./fixtures.ts";

function playing(options = {}) {
  const session = new Session({ latency: 0.05, ...options });
  const [ann, bob] = [session.join(), session.join()];
  session.step(30);
  bob.world.axes(Action).setValue("move", 1);
  let hops = 0;
  ann.game.watch(({ events }) => hops += events.filter((event) => event instanceof Hopped).length);

  /** Bob hops once a second. */
  function hideAnn(seconds: number): void {
    for (let second = 0; second < seconds; second++) {
      bob.world.buttons(Action).tap("hop");
      session.network.step([session.host, bob.game], 60);
    }
  }
  return { session, ann, bob, guest: session.server.guests[0], hideAnn, hops: () => hops };
}

const xOf = (world, seat) => world.get(runnerAt(world, seat), Place).x;

Deno.test("a hidden tab keeps its seat, stands still, gets no updates, and catches up when shown", () => {
  const { session, ann, bob, guest, hideAnn, hops } = playing({ timeout: 3, rejoinTime: 1 });
  const server = session.host.world;
  ann.world.axes(Action).setValue("move", 1);
  session.step(10);
  hideAnn(7);
  const [x, bytes] = [xOf(server, 1), guest.bytesSent];
  assert(x < 8);
  assertEquals(session.server.guests.map(({ isAway }) => isAway), [true, false]);
  hideAnn(10);
  assert(guest.bytesSent - bytes <= 20, `${guest.bytesSent - bytes} bytes`);
  assertEquals([xOf(server, 1), session.left], [x, []]);

  bob.world.axes(Action).setValue("move", 0);
  server.spawn([new Runner(9, "new")]);
  hideAnn(1);
  ann.world.axes(Action).setValue("move", 0);
  ann.world.axes(Action).addDelta("turn", 2);
  session.step(12);
  assertEquals([xOf(ann.world, 1), xOf(ann.world, 2)], [x, xOf(server, 2)]);
  assertEquals([ann.world.query(Runner).count(), hops(), guest.isAway], [3, 0, false]);
  assertEquals([ann.client.status, ann.client.message, ann.lines.length], [
    "playing",
    undefined,
    1,
  ]);
  assertEquals(server.get(runnerAt(server, 1)!, Place).heading, 2);
});

Deno.test("an hour in a hidden tab costs two bytes a second", () => {
  const session = new Session();
  const { client } = session.join();
  session.step(9);
  session.host.pause();
  for (let second = 0; second < 3600; second++) {
    session.host.frame(1);
    session.network.advance(1);
  }
  assert(session.server.guests[0].bytesSent < 7600);
  session.host.resume();
  session.step(9);
  assertEquals([client.status, session.left, session.server.guests[0].isAway], [
    "playing",
    [],
    false,
  ]);
});

Deno.test("a short absence, or a long block of the page, loses no event", () => {
  const { session, ann, hideAnn, hops } = playing();
  hideAnn(4);
  session.step(9);
  assertEquals(hops(), 4);

  // A blocked page handles no messages either, and then handles them all at once.
  const [line] = ann.lines;
  const { onmessage } = line;
  const queued: MessageEvent[] = [];
  session.step(60);
  line.onmessage = (event) => queued.push(event);
  hideAnn(9);
  line.onmessage = onmessage;
  for (const event of queued) onmessage!(event);
  hideAnn(1);
  session.step(9);
  assertEquals(hops(), 14);
});

Deno.test("a hidden tab that dies loses its seat", () => {
  const { session, ann, hideAnn } = playing({ timeout: 3, rejoinTime: 1 });
  hideAnn(7);
  ann.lines[0].onmessage = null;
  hideAnn(5);
  assertEquals(session.left, ["1: it fell silent"]);
});

Deno.test("a tab that is hidden as it joins, or through a restart of the server's game, plays when shown", () => {
  const session = new Session({ timeout: 3 });
  const { game, client, world, lines } = session.join();
  game.step();
  session.network.step([session.host], 420);
  session.host.restart();
  session.network.step([session.host], 120);
  session.step(9);
  assertEquals([client.status, lines.length, world.query(Runner).entities()], ["playing", 1, [
    client.character,
  ]]);
});

Deno.test("a client cannot ask for the world again unless it was away", () => {
  const { session, ann } = playing();
  ann.lines[0].send(encode([10]));
  session.step(9);
  assertEquals(session.left, ["1: it spoke out of turn"]);
});
