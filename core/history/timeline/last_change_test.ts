import { assertEquals, assertFalse, assertThrows } from "@std/assert";
import { despawnAfter, despawnOnExit, type Entity, Schedules, tag, type World } from "../../mod.ts";
import { Action, boot, heroOf, Mode, Payday, Place, replayed, Score } from "./fixtures_test.ts";

Deno.test("lastChange finds the system, far back, and leaves the game as it was", () => {
  function double(world: World): void {
    const { bag } = world.resource(Score);
    if (world.tick === 3) world.single(Place).x *= 2;
    if (world.tick === 7) bag.items[0].count = 4;
  }
  using game = boot((game) => game.addSystem(Schedules.postPhysics, double));
  const timeline = game.keepHistory();
  const hero = heroOf(game);
  game.world.buttons(Action).setPressed("run", true);
  game.step(3);
  game.world.buttons(Action).setPressed("run", false);
  game.step(400);
  const digest = game.digest();
  const doubled = { tick: 3, system: "double", before: 3, after: 6 };
  assertEquals(timeline.lastChange(hero, Place, "x"), doubled);
  assertEquals(timeline.lastChange(hero, Place, "lives"), undefined);
  assertEquals(timeline.lastChange(Score, ["bag", "items", 0, "count"])?.after, 4);
  assertEquals(timeline.lastChange(Score, ["bag", "items"])?.before, [{ count: 1 }]);
  assertEquals(timeline.lastChange(Score)?.tick, 403);
  assertThrows(() => timeline.lastChange(Score, "gold"), Error, "no field Score.gold");
  assertEquals(game.digest(), digest);
  timeline.seek(2);
  assertEquals(timeline.lastChange(hero, Place, "x"), {
    tick: 2,
    system: "run",
    before: 1,
    after: 2,
  });
  assertEquals(timeline.lastTick, 403);
});

Deno.test("lastChange covers spawns, despawns, timers, observers, states and the host", () => {
  const Hot = tag("Hot");
  let made: Entity[] = [];
  function make(world: World): void {
    if (world.tick === 4) world.despawn(made[1]);
    if (world.tick !== 2) return;
    made = [[], [], [despawnAfter(0.1)], [despawnOnExit(Mode.day)]]
      .map((parts) => world.spawn([Place({ x: 1 }), ...parts]));
    world.add(made[0], Hot, { removeAfter: 0.05 });
  }
  using game = boot((game) =>
    game.addSystem(Schedules.fixedUpdate, make)
      .observe(Hot, { onRemove: (world, entity) => void world.get(entity, Place).lives++ })
  );
  const timeline = game.keepHistory();
  game.step(20);
  game.world.setState(Mode.night);
  game.step();
  assertEquals(made.map((entity) => timeline.lastChange(entity, Place, "x")), [
    { tick: 2, system: "make", before: undefined, after: 1 },
    { tick: 4, system: "make", before: 1, after: undefined },
    { tick: 8, system: "despawnAfter", before: 1, after: undefined },
    { tick: 20, system: "despawnOnExit", before: 1, after: undefined },
  ]);
  assertEquals(timeline.lastChange(made[0], Hot)?.system, "removeAfter");
  assertEquals(timeline.lastChange(made[0], Place)?.system, "the onRemove observer of Hot");
  assertEquals(timeline.lastChange(Score, "gems")?.system, "dusk");
  game.runSchedule(Payday);
  assertEquals(timeline.lastChange(Score, "gems")?.system, "pay");
  game.world.resource(Score).gems = 7;
  game.step(2);
  const byHost = { tick: 21, system: "the host", before: 1100, after: 7 };
  assertEquals(timeline.lastChange(Score, "gems"), byHost);
});

Deno.test("an edit is part of the history, and no recording crosses it", () => {
  using game = boot();
  const timeline = game.keepHistory();
  const recorder = game.record();
  const hero = heroOf(game);
  game.step(9);
  const before = game.digest();
  game.step(20);
  timeline.seek(10);
  const unedited = game.digest();
  timeline.edit(hero, Place, "x", 50);
  timeline.edit(Score, ["bag", "prices", "gem"], 6);
  const edited = game.digest();
  assertEquals(timeline.lastTick, 10);
  game.step(10);
  const after = game.digest();
  const change = { tick: 10, system: "an edit", before: 0, after: 50 };
  assertEquals(timeline.lastChange(hero, Place, "x"), change);
  assertFalse(recorder.active);
  assertEquals(replayed(recorder.bytes()), unedited);
  assertEquals(replayed(timeline.recording()), after);
  assertEquals(replayed(timeline.recording({ to: 9 })), before);
  assertThrows(
    () => timeline.recording({ from: 5 }),
    Error,
    "an edit changed the state at tick 10",
  );
  const values = timeline.sample((world) => world.get(hero, Place).x, { from: 8, to: 11 });
  assertEquals([...values], [0, 0, 50, 50]);
  for (const [tick, digest] of [[9, before], [10, edited], [20, after]] as const) {
    timeline.seek(tick);
    assertEquals(game.digest(), digest);
  }
});

Deno.test("a bad edit changes nothing", () => {
  using game = boot();
  const timeline = game.keepHistory();
  const hero = heroOf(game);
  game.step(9);
  timeline.seek(4);
  const digest = game.digest();
  assertThrows(() => timeline.edit(hero, Place, "y", 1), Error, "no field Place.y");
  assertThrows(() => timeline.edit(hero, Place, "lives", 256), Error, "from 0 to 255");
  assertThrows(() => timeline.edit(hero, Place, "x", NaN), Error, "NaN");
  assertThrows(() => timeline.edit(Score, "gems", "3"), Error, "must be a number");
  assertThrows(() => timeline.edit(Score, "gems", {}), Error, "a boolean or null");
  assertThrows(() => timeline.edit(Score, "bag", 1), Error, "is an object");
  assertThrows(() => timeline.edit(Score, ["__proto__", "gems"], 1), Error, "no field");
  assertEquals([game.digest(), timeline.lastTick], [digest, 9]);
});

Deno.test("sample and diff read the past, and put the present back even after a throw", () => {
  using game = boot();
  const timeline = game.keepHistory();
  assertEquals(timeline.diff(), []);
  game.world.buttons(Action).setPressed("run", true);
  game.step(250);
  const digest = game.digest();
  const values = timeline.sample((world) => world.single(Place).x || undefined);
  assertEquals([...values], Array.from({ length: 251 }, (_, tick) => tick || NaN));
  assertEquals(timeline.diff().find(({ field }) => field === "x")?.before, 249);
  assertThrows(() => timeline.sample(() => void game.step()), Error, "Cannot step");
  assertEquals(game.digest(), digest);
});
