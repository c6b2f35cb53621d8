import { type GameBuilder, Schedules } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { encode } from "cborg";
import { Action, installRace, Place, Session } from "./fixtures.ts";

const DROPPED = "Some of your input did not reach the game.";

/** One client, and a log of what the server's rules saw at each of its presses and releases. */
function playing(options = {}, clientOptions = {}) {
  const seen: number[][] = [];
  const releases: number[] = [];
  let turned = 0;
  const installLog = (game: GameBuilder) =>
    game.addSystem(Schedules.fixedUpdate, (world) => {
      const buttons = world.buttons(Action, 1);
      const axes = world.axes(Action, 1);
      if (buttons.justPressed("hop")) seen.push([axes.value("move"), turned, axes.delta("turn")]);
      if (buttons.justReleased("hop")) releases.push(axes.value("move"));
      turned += axes.delta("turn");
    });
  const session = new Session({ latency: 0.05, features: [installRace, installLog], ...options });
  const joined = session.join(clientOptions);
  session.step(60);

  const made: number[][] = [];
  let tick = 0;
  let turns = 0;
  /** Writes one tick of input, in which the aim and the delta always change. */
  function play(tapEvery: number): void {
    const aim = ++tick % 64 / 64;
    const delta = 1 + tick % 5;
    joined.world.axes(Action).setValue("move", aim);
    joined.world.axes(Action).addDelta("turn", delta);
    if (tick % tapEvery === 0) {
      joined.world.buttons(Action).tap("hop");
      made.push([aim, turns, delta]);
    }
    turns += delta;
  }

  /** The steps until the server runs a new press. */
  function latency(): number {
    const before = seen.length;
    let steps = 0;
    for (play(1); seen.length === before && steps < 999; steps++) session.step();
    return steps;
  }

  const place = () => session.host.world.copy(session.host.world.query(Place).entities()[0], Place);
  return { session, ...joined, seen, made, releases, play, latency, place, turns: () => turns };
}

/** Each runs `ticks` of the client, which `play` gives input, with the server or network stopped. */
const STALLS = {
  "messages arrive in a burst after the server stalls": ({ session, game }, ticks, play) => {
    for (let tick = 0; tick < ticks; tick++) play(), game.step();
    session.network.advance(ticks / 60);
    session.host.frame(ticks / 60);
  },
  "the burst comes after the server's long frame": ({ session, game }, ticks, play) => {
    for (let tick = 0; tick < ticks; tick++) play(), game.step();
    session.host.frame(ticks / 60);
    session.network.advance(ticks / 60);
  },
  "messages arrive while the server runs no frames": ({ session, game }, ticks, play) => {
    for (let tick = 0; tick < ticks; tick++) play(), session.network.step([game]);
    session.host.frame(ticks / 60);
  },
  "the network stalls": ({ session, game }, ticks, play) => {
    for (let tick = 0; tick < ticks; tick++) play(), game.step(), session.host.step();
    session.network.advance(ticks / 60);
  },
  "the server is paused": ({ session }, ticks, play) => {
    session.host.pause();
    for (let tick = 0; tick < ticks; tick++) play(), session.step();
    session.host.resume();
  },
};

for (const [name, stall] of Object.entries(STALLS)) {
  Deno.test(`every tap runs in order with its aim, and no delay remains, when ${name}`, () => {
    const player = playing();
    const { session, client, seen, made, play, latency, place } = player;
    const usual = latency();
    stall(player, 180, () => play(10));
    for (let tick = 0; tick < 90; tick++) {
      const { x } = place();
      play(10);
      session.step();
      assert(place().x - x <= 0.1, "it moved further than one tick allows");
    }
    session.step(10);
    assertEquals([seen.length, seen], [28, made]);
    assert(latency() <= usual + 3);
    assertEquals([place().heading, client.droppedPresses, client.message], [
      player.turns(),
      0,
      undefined,
    ]);
  });

  Deno.test(`a stall longer than the rate limit's burst costs no seat when ${name}`, () => {
    const player = playing({ timeout: 60, maxMessageRate: 61 }, { timeout: 60 });
    stall(player, 1100, () => player.play(100));
    player.session.step(60);
    assertEquals([player.session.left, player.lines.length], [[], 1]);
    assertEquals([player.seen, player.client.droppedPresses], [player.made, 0]);
  });
}

Deno.test("after a stall, a held button is released with the aim that it had", () => {
  const { session, game, world, releases } = playing();
  for (let tick = 0; tick < 180; tick++) {
    world.axes(Action).setValue("move", tick / 256);
    world.buttons(Action).setPressed("hop", tick % 60 < 30);
    session.network.step([game]);
  }
  session.step(30);
  assertEquals(releases, [30 / 256, 90 / 256, 150 / 256]);
});

Deno.test("presses that overflow the queue are reported, and their deltas still count", () => {
  const player = playing();
  const { session, client, seen, made } = player;
  STALLS["the server is paused"](player, 1100, () => player.play(1));
  assertEquals([client.status, client.message], ["playing", DROPPED]);
  session.step(520);
  assert(seen.length >= 300 && client.droppedPresses > 0);
  assertEquals(seen.length + client.droppedPresses, made.length);
  assertEquals([player.place().heading, client.message], [player.turns(), undefined]);
});

Deno.test("a client that presses in every tick is caught up after 5 s, and told the cost", () => {
  const player = playing();
  const { session, client, seen, made, play } = player;
  STALLS["the network stalls"](player, 180, () => play(1));
  for (let tick = 0; tick < 320; tick++) play(1), session.step();
  assert(made.length - seen.length - client.droppedPresses < 10);
  assertEquals(client.message, DROPPED);
  session.step(20);
  assertEquals([seen.at(-1), seen.length + client.droppedPresses], [made.at(-1), made.length]);
});

Deno.test("presses that are lost with a connection, or made without one, are reported", () => {
  const { session, game, client, lines, seen, play } = playing();
  play(1);
  session.step(20);
  // The server steps on, so its updates acknowledge ticks whose input it never got.
  const { send } = lines[0];
  lines[0].send = () => {};
  for (let tick = 0; tick < 30; tick++) play(10), session.step();
  lines[0].send = send;
  session.network.cut(lines[0]);
  assertEquals(client.droppedPresses, 3);
  play(1);
  game.step();
  session.step(60);
  assertEquals([seen.length, client.droppedPresses, client.message], [1, 4, DROPPED]);
  play(1);
  session.step(180);
  assertEquals([seen.length, client.droppedPresses, client.message], [2, 4, undefined]);
});

Deno.test("a client that floods the server with input is still disconnected", () => {
  for (const [count, frames] of [[1300, 1], [7300, 0]]) {
    const session = new Session();
    const { lines } = session.join();
    session.step(9);
    for (let tick = 0; tick < count; tick++) {
      lines[0].send(encode([2, 100 + tick, 2, [0, 0, 1, 0]]));
    }
    session.network.advance(0);
    session.step(frames);
    assertEquals(session.left, ["1: it sent too many messages"]);
  }
});
