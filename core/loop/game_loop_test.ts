import { assertEquals } from "@std/assert";
import { boot, Enemy, STEP } from "../fixtures_test.ts";
import { despawnAfter, onEnter, Phases, Schedules, states } from "../mod.ts";

Deno.test("the engine orders the phases, whatever order features add to them in", () => {
  const Status = states("Status", ["playing", "lost"]);
  const log: string[] = [];
  const game = boot((game) => {
    game.addState(Status.playing);
    const all = [...Object.values(Schedules), ...Object.values(Phases), onEnter(Status.lost)];
    for (const schedule of all.reverse()) game.addSystem(schedule, () => log.push(schedule.name));
    game.addSystem(Schedules.fixedUpdate, (world) => world.setState(Status.lost));
  });
  game.frame(2 * STEP);
  game.dispose();
  const step = [
    "activation",
    "indexing",
    "fixedUpdate",
    "movement",
    "physics",
    "postPhysics",
    "transforms",
  ];
  assertEquals(log, [
    "startup",
    "frameBegin",
    "frameStart",
    ...step,
    "onEnter(Status.lost)",
    ...step,
    "update",
    "transientTransforms",
    "visibility",
    "renderSync",
    "shutdown",
  ]);
});

Deno.test("dt, unscaledDt and tick know their schedule", () => {
  const seen: Record<string, unknown[]> = {};
  const game = boot((game) => {
    for (const schedule of Object.values(Schedules)) {
      game.addSystem(schedule, ({ dt, clock, tick }) => {
        seen[schedule.name] = [dt, clock.unscaledDt, tick, clock.inFixedStep];
      });
    }
  }, { fixedDelta: 0.125 });
  game.world.clock.timeScale = 0.5;
  game.frame(0.625);
  assertEquals(seen, {
    startup: [0, 0, 0, false],
    frameStart: [0.3125, 0.625, 0, false],
    fixedUpdate: [0.125, 0.125, 2, true],
    postPhysics: [0.125, 0.125, 2, true],
    update: [0.3125, 0.625, 2, false],
    renderSync: [0.3125, 0.625, 2, false],
  });
  assertEquals(game.world.dt, 0);
});

Deno.test("what expires in a step is there for postPhysics, and gone before transforms", () => {
  const counts: number[] = [];
  const game = boot((game) => {
    for (const schedule of [Schedules.postPhysics, Phases.transforms]) {
      game.addSystem(schedule, (world) => counts.push(world.query(Enemy).count()));
    }
  });
  game.world.spawn([Enemy, despawnAfter(0)]);
  game.world.add(game.world.spawn(), Enemy, { removeAfter: 0 });
  game.step();
  assertEquals(counts, [2, 0]);
});
