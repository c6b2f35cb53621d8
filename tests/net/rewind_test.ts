import { Game } from "@basalt/core";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { Action, installRace, Place, Session } from "./fixtures.ts";

Deno.test("a rewound server keeps its clients and its recording", () => {
  const session = new Session({ latency: 0.05 });
  const recorder = session.host.record();
  const { world, client, lines } = session.join();
  session.step(30);
  const standing = session.host.snapshot();
  world.axes(Action).setValue("move", 1);
  session.step(60);
  world.axes(Action).setValue("move", 0);
  session.step(30);
  assert(world.single(Place).x > 5);

  session.host.rewind(standing);
  session.step(30);
  assertEquals([world.single(Place).x, client.status, lines.length], [0, "playing", 1]);
  world.axes(Action).setValue("move", -1);
  session.step(30);
  assert(session.host.world.single(Place).x < -1);

  using replaying = Game.boot({ features: [installRace] });
  assertEquals(replaying.replay(recorder.stop()).divergence, undefined);
  assertEquals(replaying.digest(), session.host.digest());
});

Deno.test("a client refuses a rewind, and plays on", () => {
  const session = new Session();
  const { game, client, lines } = session.join();
  session.step(30);
  const snapshot = game.snapshot();
  session.step(30);
  assertThrows(() => game.rewind(snapshot), Error, "Cannot rewind: the game is a client");
  session.step(30);
  assertEquals([game.world.tick, client.status, lines.length], [90, "playing", 1]);
});
