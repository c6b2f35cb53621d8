import { Game, type GameBuilder, Schedules } from "@basalt/core";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Action, Hopped, installRace, Leap, Place, runnerAt, Session, Wall } from "./fixtures.ts";

const placeOf = (world, seat) => world.copy(runnerAt(world, seat), Place);

function playing(options = {}) {
  const session = new Session({ latency: 0.15, ...options });
  const [ann, bob] = [session.join({ name: "Ann" }), session.join({ name: "Bob" })];
  session.step(90);
  return { session, ann, bob, server: session.host.world };
}

Deno.test("at 150 ms, own movement answers on the next step and needs no correction", () => {
  const { session, ann, bob, server } = playing();
  const { seat } = ann.client;
  ann.world.axes(Action).setValue("move", 1);
  session.step();
  assertAlmostEquals(placeOf(ann.world, seat).x, 0.1);
  assertEquals([placeOf(server, seat).x, placeOf(bob.world, seat).x], [0, 0]);
  for (let tick = 0; tick < 400; tick++) {
    ann.world.axes(Action).setValue("move", tick % 70 < 50 ? 1 : -0.3);
    ann.world.axes(Action).addDelta("turn", tick % 7 / 100);
    if (tick % 19 === 0) ann.world.buttons(Action).tap("hop");
    session.step();
  }
  ann.world.axes(Action).setValue("move", 0);
  session.step(90);
  assertEquals(ann.client.corrections, 0);
  assert(placeOf(server, seat).x > 20);
  for (const { world } of [ann, bob]) assertEquals(placeOf(world, seat), placeOf(server, seat));
});

Deno.test("with jitter, no press or delta is lost, and all converge", () => {
  const { session, ann, bob, server } = playing({ jitter: 0.08 });
  const { seat } = ann.client;
  let hops = 0;
  session.host.watch(({ events }) =>
    hops += events.filter((event) => event instanceof Hopped).length
  );
  for (let tick = 0; tick < 1200; tick++) {
    ann.world.axes(Action).setValue("move", tick % 50 < 30 ? 1 : 0);
    ann.world.axes(Action).addDelta("turn", 0.25);
    if (tick % 60 === 0) ann.world.buttons(Action).tap("hop");
    session.step();
  }
  session.step(120);
  assertEquals([hops, placeOf(server, seat).heading], [20, 300]);
  assert(ann.client.corrections < 20, `${ann.client.corrections} corrections`);
  for (const { world } of [ann, bob]) assertEquals(placeOf(world, seat), placeOf(server, seat));
});

Deno.test("a correction keeps the input since, and repeats no event or transient system", () => {
  const session = new Session({ latency: 0.15 });
  const seen = { hops: 0, heard: 0, steps: 0, far: 0 };
  const installShow = (game: GameBuilder) =>
    game.addSystem(Schedules.update, (world) => seen.hops += world.events(Hopped).length)
      .addSystem(Schedules.fixedUpdate, () => seen.steps++, { transient: true });
  const ann = session.join({ features: [installRace, installShow] });
  const bob = session.join();
  const hopsIn = (events) => events.filter((event) => event instanceof Hopped).length;
  ann.game.watch(({ events }) => seen.heard += hopsIn(events));
  bob.game.watch(({ events }) => seen.far += hopsIn(events));
  session.step(60);
  session.host.world.resource(Wall).x = 1;
  ann.world.axes(Action).setValue("move", 1);
  for (let hop = 0; hop < 5; hop++) {
    ann.world.buttons(Action).tap("hop");
    session.step(20);
    // It is corrected in mid-air, and goes on as one who was never corrected.
    assertAlmostEquals(placeOf(ann.world, 1).y, 20 * 4 / 60 - 190 * 20 / 3600);
    session.step(20);
  }
  ann.world.axes(Action).setValue("move", 0);
  session.step(60);
  assert(ann.client.corrections > 20);
  assertEquals(placeOf(ann.world, 1), { x: 1, y: 0, heading: 0 });
  assertEquals(seen, { hops: 5, heard: 5, far: 5, steps: ann.world.tick });
});

Deno.test("others glide evenly between updates, and only their own client has their private parts", () => {
  const { session, ann, bob } = playing({ jitter: 0.02 });
  const { seat } = ann.client;
  ann.world.axes(Action).setValue("move", 1);
  session.step(60);
  for (let tick = 0; tick < 120; tick++) {
    const before = placeOf(bob.world, seat).x;
    session.step();
    assertAlmostEquals(placeOf(bob.world, seat).x - before, 0.1, 0.02);
  }
  assertEquals(bob.world.query(Leap).entities(), [bob.client.character]);
});

Deno.test("a client that runs its steps four times too fast gains no ground", () => {
  const { session, ann, server } = playing({ maxMessageRate: 1000 });
  ann.world.axes(Action).setValue("move", 1);
  for (let tick = 0; tick < 300; tick++) {
    ann.game.step(3);
    session.step();
  }
  const { x } = placeOf(server, 1);
  assert(x > 25 && x <= 30, `it got to ${x}`);
});

Deno.test("a client that stops running lets go of its input, and catches up when it goes on", () => {
  const { session, ann, server } = playing();
  ann.world.axes(Action).setValue("move", 1);
  session.step(30);
  ann.game.pause();
  session.step(300);
  assert(placeOf(server, 1).x < 10);
  ann.game.resume();
  ann.world.axes(Action).setValue("move", -1);
  session.step(120);
  ann.world.axes(Action).setValue("move", 0);
  session.step(90);
  assert(placeOf(server, 1).x < 0);
  assertEquals(placeOf(ann.world, 1), placeOf(server, 1));
});

Deno.test("a server's recording replays with no network", () => {
  const session = new Session({ latency: 0.05, jitter: 0.05 });
  const recorder = session.host.record();
  const { world } = session.join();
  for (let tick = 0; tick < 200; tick++) {
    world.axes(Action).setValue("move", tick % 9 / 9);
    session.step();
  }
  using again = Game.boot({ features: [installRace] });
  assertEquals(again.replay(recorder.stop()).divergence?.message, undefined);
  assert(placeOf(again.world, 1).x > 5);
  assertEquals(again.digest(), session.host.digest());
});
