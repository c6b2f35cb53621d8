import { assertEquals } from "@std/assert";
import {
  assertRefused,
  boot,
  Enemy,
  gameWith,
  Hit,
  STEP,
  testRefusals,
  wrong,
} from "../../fixtures_test.ts";
import { every, schedule, Schedules, type World } from "../../mod.ts";

const Turn = schedule("Turn");

Deno.test("a custom schedule runs only when asked, with its caller's dt", () => {
  const deltas: number[] = [];
  const game = boot((game) =>
    game.addSystem(Turn, (world) => deltas.push(world.dt))
      .addSystem(Schedules.fixedUpdate, (world) => world.tick === 2 && world.runSchedule(Turn))
  );
  game.step(3);
  game.runSchedule(Turn);
  game.runSchedule(schedule("Turn"));
  assertEquals(deltas, [STEP, 0]);
});

Deno.test("a custom schedule sees its caller's changes, and the caller then defers again", () => {
  const counts: number[] = [];
  const spawnAndCount = (world: World) => {
    world.spawn([Enemy]);
    counts.push(world.query(Enemy).count());
  };
  boot((game) =>
    game.addSystem(Turn, spawnAndCount).addSystem(Schedules.fixedUpdate, (world) => {
      spawnAndCount(world);
      world.runSchedule(Turn);
      spawnAndCount(world);
    })
  ).step();
  assertEquals(counts, [0, 1, 2]);
});

Deno.test("a custom schedule's systems and their caller keep their own event cursors", () => {
  const counts: number[] = [];
  const game = boot((game) =>
    game.addSystem(Turn, (world) => counts.push(world.events(Hit).length))
      .addSystem(Schedules.fixedUpdate, (world) => {
        world.runSchedule(Turn);
        world.runSchedule(Turn);
        counts.push(world.events(Hit).length);
      })
  );
  game.send(new Hit(1));
  game.step(2);
  assertEquals(counts, [1, 0, 1, 0, 0, 0]);
});

Deno.test("a failure in a custom schedule names both systems, and it can run again", () => {
  let failing = true;
  let turns = 0;
  function takeTurn(): void {
    if (failing) throw "no moves";
    turns++;
  }
  const game = boot((game) =>
    game.addSystem(Turn, takeTurn)
      .addSystem(Schedules.update, (world) => world.runSchedule(Turn), { name: "referee" })
  );
  assertRefused(
    () => game.step(),
    "System referee failed in update: System takeTurn failed in Turn: no moves",
  );
  failing = false;
  game.step();
  assertEquals(turns, 1);
});

testRefusals({
  "running a built-in schedule": [
    (world) => world.runSchedule(Schedules.update),
    "Cannot run the schedule update: the engine runs that one",
  ],
  "a schedule that runs itself": [
    () => gameWith((world) => world.runSchedule(Turn), {}, Turn).runSchedule(Turn),
    "Cannot run the schedule Turn: it is already running",
  ],
  "running a schedule inside an each": [
    (world) => world.spawn() && world.query().each(() => world.runSchedule(Turn)),
    "Loop over query.entities() instead",
  ],
  "running a schedule from a feature": [
    () => boot((game) => game.world.runSchedule(Turn)),
    "the features are still being installed. Run it from a startup system",
  ],
  "a name in place of a schedule": [
    () => gameWith(() => {}, {}, wrong("update")),
    '"update" is not a schedule. Pass one such as Schedules.fixedUpdate',
  ],
  "an async system": [
    () => gameWith(async function load() {}).step(),
    "System load failed in fixedUpdate: it returned a promise, but a system cannot be async",
  ],
  "a run condition that gives a run condition": [
    () => gameWith(() => {}, { runIf: wrong(() => every(1)) }).step(),
    "its run condition gave a function. Call the maker, as in runIf: every(0.5)",
  ],
  "an async run condition": [
    () => gameWith(() => {}, { runIf: wrong(() => Promise.resolve(false)) }).step(),
    "promise",
  ],
});
