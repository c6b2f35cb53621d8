import { assertEquals } from "@std/assert";
import { assertRefused, Enemy, Hit, STEP, testRefusals } from "../fixtures_test.ts";
import { actions, schedule, Schedules, states, type World } from "../mod.ts";
import { TestGame } from "./mod.ts";

const Turn = schedule("Turn");

/** A game that logs the schedules that run. */
function logging(): { game: TestGame; log: string[] } {
  const log: string[] = [];
  const game = TestGame.headless({
    features: [(game) => {
      for (const each of [Schedules.fixedUpdate, Schedules.update, Turn]) {
        game.addSystem(each, (world) => log.push(`${each.name}@${world.tick}`));
      }
    }],
  });
  return { game, log };
}

Deno.test("pump runs whole frames, of one step unless it is given a dt", () => {
  const { game, log } = logging();
  game.pump();
  game.pump(2, STEP / 2);
  assertEquals(log, ["fixedUpdate@1", "update@1", "update@1", "fixedUpdate@2", "update@2"]);
});

Deno.test("pumpFixed runs exactly that many steps, through a hit-stop and at any time scale", () => {
  for (const timeScale of [0.01, 0.3, 1, 50]) {
    const game = TestGame.headless();
    game.pump(1, STEP / 3);
    game.world.clock.timeScale = timeScale;
    game.world.clock.freezeFor(2);
    game.pumpFixed(100);
    assertEquals(game.world.tick, 100);
  }
});

Deno.test("pumpUntil gives the number of frames, which may be none", () => {
  const game = TestGame.headless();
  const third = (world: World) => world.tick === 3;
  assertEquals(game.pumpUntil(third, { dt: STEP / 2, maxFrames: 6 }), 6);
  assertEquals(game.pumpUntil(third), 0);
});

Deno.test("runSystem gives one function a step to itself, and keeps its cursors", () => {
  const Action = actions("Action", ["jump"]);
  const { game, log } = logging();
  const seen: unknown[] = [];
  function probe(world: World): void {
    const jumped = world.buttons(Action).justPressed("jump");
    seen.push([world.tick, world.dt, world.events(Hit).length, jumped]);
    world.spawn([Enemy]);
  }
  game.send(new Hit(1));
  game.world.buttons(Action).tap("jump");
  game.runSystem(probe);
  game.runSystem(probe);
  assertEquals(seen, [[1, STEP, 1, true], [2, STEP, 0, false]]);
  assertEquals([log, game.world.query(Enemy).count(), game.world.dt], [[], 2, 0]);
});

Deno.test("runSystem's step ends with its change of state", () => {
  const Status = states("Status", ["playing", "lost"]);
  const game = TestGame.headless({ features: [(game) => game.addState(Status.playing)] });
  game.runSystem((world) => world.setState(Status.lost));
  assertEquals(game.world.state(Status), Status.lost);
});

Deno.test("in runSystem's step, as in any, elapsed is exactly the tick's time", () => {
  const game = TestGame.headless();
  game.pump(1, STEP / 2);
  game.runSystem((world) => assertEquals(world.clock.elapsed, STEP));
});

Deno.test("a lone system that throws is named, and leaves the game between steps", () => {
  const game = TestGame.headless();
  assertRefused(() =>
    game.runSystem(function broken() {
      throw new Error("oops");
    }), "System broken failed in a test: oops");
  assertEquals(game.world.clock.inFixedStep, false);
});

Deno.test("runSchedule runs any one schedule, and only a fixed one takes a tick", () => {
  const { game, log } = logging();
  for (const each of [Schedules.update, Schedules.fixedUpdate, Turn]) game.runSchedule(each);
  assertEquals(log, ["update@0", "fixedUpdate@1", "Turn@1"]);
});

Deno.test("collect keeps the events that the host's window would have lost", () => {
  const emit = (world: World) => world.emit(new Hit(world.tick));
  const game = TestGame.headless({
    features: [[(game) => game.addSystem(Schedules.fixedUpdate, emit)]],
  });
  game.step(2);
  const hits = game.collect(Hit);
  game.step(60);
  assertEquals([hits.length, hits[0].id, game.world.events(Hit).length], [60, 3, 8]);
});

testRefusals({
  "pumpFixed in a pause": [() => {
    const game = TestGame.headless();
    game.pause();
    game.pumpFixed(2);
  }, "Cannot pump to tick 2: the clock is stopped at tick 0"],
  "a pumpUntil that never ends": [
    () => TestGame.headless().pumpUntil(() => false, { maxFrames: 5 }),
    "it is still false after 5 frames, at tick 5",
  ],
  "seconds in place of pump's frames": [
    () => TestGame.headless().pump(0.5),
    "Cannot pump: frames must be a whole number",
  ],
});
