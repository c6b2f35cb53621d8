import { assert, assertEquals, assertStrictEquals } from "@std/assert";
import {
  boot,
  gameWith,
  Hit,
  Score,
  STEP,
  testRefusals,
  typed,
  wrong,
} from "../../fixtures_test.ts";
import {
  every,
  type Game,
  type RunCondition,
  type Schedule,
  Schedules,
  type System,
  type World,
} from "../../mod.ts";
import { runtimeOf } from "../../game/world_front.ts";

const { fixedUpdate, update } = Schedules;

function readInto(ids: number[]): System {
  return (world) => ids.push(...world.events(Hit).map(({ id }) => id));
}

function emitTick(world: World): void {
  world.emit(new Hit(world.tick));
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** A game that emits each tick's number, and what a gated reader has read of them. */
function reading(schedule: Schedule, runIf: RunCondition): { game: Game; ids: number[] } {
  const ids: number[] = [];
  const game = boot((game) =>
    game.addSystem(schedule, readInto(ids), { runIf }).addSystem(fixedUpdate, emitTick)
  );
  return { game, ids };
}

/** Memory cannot be seen through the public API. */
function eventsKept(game: Game): number {
  const queue = runtimeOf(game.world).events.queueOf(Hit);
  return queue.batches.reduce((count, batch) => count + batch.events.length, 0);
}

Deno.test("each reader gets each event once, in order, wherever it runs", () => {
  const earlier: number[] = [];
  const later: number[] = [];
  const perFrame: number[] = [];
  const game = boot((game) =>
    game.addSystem(fixedUpdate, readInto(earlier))
      .addSystem(fixedUpdate, (world) => {
        world.emit(new Hit(10 * world.tick));
        world.emit(new Score());
        world.emit(new Hit(10 * world.tick + 1));
      })
      .addSystem(fixedUpdate, readInto(later))
      .addSystem(update, readInto(perFrame))
  );
  game.step(2);
  assertEquals([earlier, later, perFrame], [[10, 11], [10, 11, 20, 21], [10, 11, 20, 21]]);
});

Deno.test("events gives one list throughout a run, and the system's own come in the next", () => {
  const lists: (readonly Hit[])[] = [];
  gameWith((world) => {
    const hits = typed<readonly Hit[]>()(world.events(Hit));
    emitTick(world);
    assertStrictEquals(world.events(Hit), hits);
    lists.push(hits);
  }).step(3);
  assertEquals(lists, [[], [new Hit(1)], [new Hit(2)]]);
});

Deno.test("a fixed-step system sees the last 8 steps, however they fall into frames", () => {
  for (const stepsPerFrame of [1 / 20, 1, 10]) {
    const { game, ids } = reading(Schedules.postPhysics, (world) => world.tick === 20);
    while (game.world.tick < 20) game.frame(STEP * stepsPerFrame);
    assertEquals(ids, range(13, 20));
  }
});

Deno.test("a per-frame system sees the last 8 frames, however many steps they ran", () => {
  const { game, ids } = reading(update, (world) => world.clock.frame === 10);
  for (let frame = 0; frame < 10; frame++) game.frame(STEP * 10);
  assertEquals(ids, range(21, 100));
});

Deno.test("a system gated by every misses nothing, at any frame rate", () => {
  for (const rate of [15, 144]) {
    const fixed = reading(fixedUpdate, every(1));
    const perFrame = reading(update, every(1));
    for (let frame = 0; frame < 3 * rate; frame++) {
      for (const { game } of [fixed, perFrame]) game.frame(1 / rate);
    }
    assertEquals([fixed.ids, perFrame.ids], [range(1, 179), range(1, 180)]);
  }
});

Deno.test("every without keepEvents has the usual window", () => {
  const { game, ids } = reading(update, every(1, { keepEvents: false }));
  game.step(60);
  assertEquals(ids, range(53, 60));
});

Deno.test("a sent event reaches the next step, however long a pause lasts", () => {
  const ids: number[] = [];
  const game = gameWith(readInto(ids));
  game.send(new Hit(1));
  game.pause();
  game.step(100);
  game.send(new Hit(2));
  assertEquals(ids, []);
  game.resume();
  game.step();
  assertEquals(ids, [1, 2]);
});

Deno.test("events from startup and from update reach the next step", () => {
  const ids: number[] = [];
  boot((game) =>
    game.addSystem(Schedules.startup, emitTick).addSystem(update, emitTick)
      .addSystem(fixedUpdate, readInto(ids))
  ).step(3);
  assertEquals(ids, [0, 1, 2]);
});

Deno.test("the host has a cursor of its own", () => {
  const { game, ids } = reading(update, () => true);
  game.step(2);
  assertEquals(game.world.events(Hit), [new Hit(1), new Hit(2)]);
  assertEquals(game.world.events(Hit), []);
  assertEquals(ids, [1, 2]);
});

Deno.test("old events are let go, even if a reader never runs", () => {
  const { game } = reading(fixedUpdate, () => false);
  game.step(1000);
  assert(eventsKept(game) <= 8, `${eventsKept(game)} were kept`);
});

Deno.test("every holds events for one period, and for none once it is no longer asked", () => {
  for (const schedule of [fixedUpdate, update]) {
    const second = every(1);
    const { game } = reading(schedule, (world) => world.tick < 630 && second(world));
    game.step(599);
    assert(eventsKept(game) <= 60 + 8, `${eventsKept(game)} were kept while waiting`);
    game.step(100);
    assert(eventsKept(game) <= 8, `${eventsKept(game)} were kept afterwards`);
  }
});

testRefusals({
  "emitting a plain object": [
    (world) => world.emit({ id: 1 }),
    "Cannot emit an event: a plain object has no class to go by",
  ],
  "emitting a class": [(world) => world.emit(Hit), "Pass new Hit(...)"],
  "emitting undefined": [
    (world) => world.emit(wrong(undefined)),
    "Cannot emit an event: undefined has no class to go by",
  ],
  "sending a plain object": [
    () => boot(() => {}).send({}),
    "Cannot send an event: a plain object has no class to go by",
  ],
  "reading events by name": [
    (world) => world.events(wrong("Hit")),
    'Cannot read events: "Hit" is not a class',
  ],
});
