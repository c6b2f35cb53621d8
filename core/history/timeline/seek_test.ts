import { assert, assertEquals, assertFalse, assertStringIncludes, assertThrows } from "@std/assert";
import { type Feature, Schedules, type World } from "../../mod.ts";
import { isRerunning } from "../../support.ts";
import { Action, boot, Gift, heroOf, Mode, Place, play, replayed, Score } from "./fixtures_test.ts";

/** Makes the state too large for fingerprints. */
const crowd: Feature = (game) => game.world.spawnMany(4000, () => [Place]);

Deno.test("a seek gives each tick's digest, in any order, and leaves the game unchanged", () => {
  using game = boot();
  using plain = boot();
  const timeline = game.keepHistory();
  const digests = play(game, 300);
  assertEquals(play(plain, 300), digests);
  const ticks = [...digests.keys()];
  for (const tick of [...ticks.filter((_, index) => index % 9 === 0).reverse(), ...ticks]) {
    timeline.seek(tick);
    assertEquals([game.world.tick, game.digest()], [tick, digests.get(tick)]);
  }
});

Deno.test("a seek reaches the middle of a frame, and the next tick costs one step", () => {
  let steps = 0;
  const count: Feature = (game) => game.addSystem(Schedules.fixedUpdate, () => steps++);
  using game = boot(count);
  using plain = boot(count);
  const timeline = game.keepHistory();
  game.frame(10 / 60);
  plain.step(4);
  timeline.seek(3);
  steps = 0;
  timeline.seek(4);
  assertEquals([game.digest(), steps], [plain.digest(), 1]);
});

Deno.test("paused frames keep the future, and a step starts a new one with the host's input", () => {
  using game = boot();
  const { world } = game;
  const timeline = game.keepHistory();
  world.buttons(Action).setPressed("run", true);
  game.step(50);
  const later = game.snapshot();
  world.buttons(Action).setPressed("run", false);
  game.pause();
  timeline.seek(20);
  game.step(5);
  assertEquals([world.tick, timeline.lastTick], [20, 50]);
  game.resume();
  game.step(40);
  assertEquals([timeline.lastTick, world.single(Place).x], [60, 20]);
  assertThrows(() => game.rewind(later), Error, "not from this game's past");
  timeline.seek(55);
  assertEquals(world.single(Place).x, 20);
  assertThrows(() => timeline.seek(61), Error, "has 0 to 60");
});

Deno.test("presentation and watchers do not see the rerun steps or their events", () => {
  const seen: unknown[] = [];
  const present = (world: World) => seen.push(...world.events(Gift));
  const effect = (world: World) => isRerunning(world) || seen.push("effect");
  using game = boot((game) =>
    game.addSystem(Schedules.update, present).addSystem(Schedules.fixedUpdate, effect)
  );
  const timeline = game.keepHistory();
  game.send(new Gift());
  game.step(5);
  game.pause();
  seen.length = 0;
  game.watch(({ jumped, events }) => seen.push(jumped, ...events));
  timeline.seek(2);
  game.step();
  assertEquals(seen, [true, false]);
});

Deno.test("a recorder follows seeks in both directions, and stops at one before its start", () => {
  using game = boot();
  const timeline = game.keepHistory();
  game.step(5);
  const recorder = game.record({ digestEvery: 1 });
  play(game, 100);
  for (const tick of [30, 5, 71, 72, 73]) {
    timeline.seek(tick);
    assertEquals(replayed(recorder.bytes()), game.digest());
  }
  play(game, 140);
  const digest = game.digest();
  assert(recorder.active);
  timeline.seek(4);
  assertFalse(recorder.active);
  assertEquals(replayed(recorder.bytes()), digest);
});

Deno.test("direct writes in a small game are kept, even if they are soon overwritten", () => {
  const meddle = (world: World) => world.tick % 10 === 0 && world.resource(Score).gems++;
  for (const schedule of [Schedules.update, Schedules.frameStart]) {
    using game = boot((game) => game.addSystem(schedule, meddle));
    const timeline = game.keepHistory();
    const digests = [game.digest()];
    for (let tick = 0; tick < 40; tick++) {
      if (tick === 13 || tick === 16) game.world.single(Place).lives = tick === 13 ? 9 : 0;
      game.step();
      digests.push(game.digest());
    }
    digests.forEach((digest, tick) => {
      timeline.seek(tick);
      assertEquals(game.digest(), digest, `tick ${tick}`);
    });
  }
});

Deno.test("in a large game, a host's spawn is kept, and its write to a field fails the seek", () => {
  using game = boot(crowd);
  const timeline = game.keepHistory();
  game.step(5);
  const atFive = game.digest();
  game.world.spawn();
  game.world.emit(new Gift());
  game.step();
  const atSix = game.digest();
  game.step(130);
  game.world.get(heroOf(game), Place).lives = 3;
  game.step(5);
  const present = game.digest();
  assertThrows(() => timeline.seek(138), Error, "Place.lives");
  assertEquals([game.digest(), timeline.lastTick], [present, 141]);
  for (const [tick, digest] of [[5, atFive], [6, atSix], [141, present]] as const) {
    timeline.seek(tick);
    assertEquals(game.digest(), digest);
  }
});

Deno.test("the timeline follows a rewind, and starts again after a load or a restart", () => {
  using game = boot();
  const timeline = game.keepHistory();
  const digests = play(game, 30);
  const [snapshot, save] = [game.snapshot(), game.save()];
  play(game, 200);
  game.rewind(snapshot);
  assertEquals([timeline.firstTick, timeline.lastTick], [0, snapshot.tick]);
  for (const [tick, digest] of [...play(game, 60), ...digests]) {
    timeline.seek(tick);
    assertEquals(game.digest(), digest);
  }
  game.load(save);
  assertEquals([timeline.firstTick, timeline.lastTick], [snapshot.tick, snapshot.tick]);
  game.restart();
  game.step(3);
  assertEquals([game.timeline === timeline, timeline.firstTick, timeline.lastTick], [true, 0, 3]);
});

Deno.test("the limits hold, and can be changed", () => {
  using game = boot();
  const timeline = game.keepHistory({ seconds: 5 });
  game.step(1000);
  assert(timeline.firstTick <= 700 && timeline.firstTick >= 600);
  const maxBytes = timeline.bytes / 2;
  assert(game.keepHistory({ maxBytes }) === timeline);
  for (let tick = 0; tick < 500; tick++) {
    game.send(new Gift());
    game.step();
    assert(timeline.bytes <= maxBytes && timeline.stopReason === undefined);
  }
  const { firstTick, lastTick } = timeline;
  timeline.seek(firstTick);
  assertEquals([timeline.firstTick, timeline.lastTick], [firstTick, lastTick]);
  assert(timeline.bytes <= maxBytes);
  assertThrows(() => game.keepHistory({ seconds: -1 }), Error, "seconds");
});

Deno.test("a state that cannot be captured stops the history, and not the game", () => {
  class Stranger {}
  using game = boot();
  const timeline = game.keepHistory();
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message) => warnings.push(message);
  try {
    game.world.spawn([new Stranger()]);
    game.step(130);
  } finally {
    console.warn = warn;
  }
  assertEquals([game.timeline, game.world.tick, timeline.bytes], [undefined, 130, 0]);
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], "Stranger is not registered");
  assertThrows(() => timeline.seek(1), Error, "Stranger is not registered");
});

Deno.test("a failed step is undone, with its input and events still to come", () => {
  for (const stepsBefore of [0, 2]) {
    let isBroken = true;
    const bug: Feature = (game) =>
      game.addSystem(Schedules.postPhysics, (world) => {
        if (isBroken && world.tick === 6 + stepsBefore) throw new Error("bug");
      });
    using game = boot(bug);
    const timeline = game.keepHistory();
    const recorder = game.record({ digestEvery: 1 });
    game.step(5);
    assertFalse(timeline.undoFailedStep());
    game.world.setState(Mode.night);
    game.world.buttons(Action).tap("grab");
    game.send(new Gift(10));
    for (let attempt = 0; attempt < 2; attempt++) {
      assertThrows(() => game.frame(5 / 60), Error, "bug");
      if (attempt === 1) timeline.diff();
      assert(timeline.undoFailedStep());
      assertEquals(game.world.tick, 5 + stepsBefore);
      assertEquals(game.world.resource(Score).gems, stepsBefore === 0 ? 100 : 111);
    }
    isBroken = false;
    game.step(5);
    assertEquals(game.world.resource(Score).gems, 111);
    assertEquals(replayed(recorder.stop(), bug), game.digest());
    assertEquals(replayed(timeline.recording(), bug), game.digest());
  }
});

Deno.test("an undo in a large game fails rather than lose a direct write", () => {
  using game = boot(crowd, (game) =>
    game.addSystem(Schedules.postPhysics, (world) => {
      if (world.tick === 4) throw new Error("bug");
    }));
  const timeline = game.keepHistory();
  assertThrows(() => game.step(4), Error, "bug");
  assert(timeline.undoFailedStep());
  game.world.resource(Score).gems = 5;
  assertThrows(() => game.step(), Error, "bug");
  assertThrows(() => timeline.undoFailedStep(), Error, "Score.gems");
  assertEquals([game.world.tick, game.world.resource(Score).gems], [4, 5]);
});

Deno.test("a range becomes a recording, and a recording a timeline within its budget", () => {
  using game = boot();
  const timeline = game.keepHistory();
  const recorder = game.record();
  const digests = play(game, 900);
  const bytes = recorder.stop();
  const ticks = [...digests.keys()].filter((_, index) => index % 97 === 0);
  assertEquals(replayed(timeline.recording()), game.digest());
  for (const to of ticks.slice(1)) {
    assertEquals(replayed(timeline.recording({ from: ticks[1], to })), digests.get(to));
  }
  using other = boot();
  const maxBytes = other.openTimeline(bytes).bytes - 10_000;
  const opened = other.openTimeline(bytes, { maxBytes });
  assertEquals([other.world.tick, opened.firstTick, opened.lastTick], [0, 0, game.world.tick]);
  for (const tick of ticks) {
    opened.seek(tick);
    assertEquals(other.digest(), digests.get(tick));
  }
  assert(opened.bytes <= maxBytes);
  const before = other.digest();
  assertThrows(() => other.openTimeline(bytes, { maxBytes: 100 }), Error, "maxBytes is 100");
  assertEquals(other.digest(), before);
});

Deno.test("a recording that throws opens, and one that diverges opens only without the check", () => {
  const bug: Feature = (game) =>
    game.addSystem(Schedules.postPhysics, (world) => {
      if (world.tick === 70) throw new Error("bug");
    });
  using game = boot(bug);
  const recorder = game.record();
  assertThrows(() => game.step(70));
  const bytes = recorder.stop();
  const timeline = game.openTimeline(bytes);
  timeline.seek(69);
  assertThrows(() => game.step(), Error, "bug");

  using changed = boot((game) => game.addSystem(Schedules.postPhysics, (world) => world.spawn()));
  changed.step(3);
  const before = changed.digest();
  assertThrows(() => changed.openTimeline(bytes), Error, "diverged at tick 60");
  assertEquals([changed.digest(), changed.timeline], [before, undefined]);
  assertEquals(changed.openTimeline(bytes, { check: false }).lastTick, 70);
});
