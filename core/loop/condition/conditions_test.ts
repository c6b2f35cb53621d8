import { assertEquals } from "@std/assert";
import { boot, gameWith, Hit, Score, testRefusals, wrong } from "../../fixtures_test.ts";
import {
  and,
  every,
  hasEvents,
  hasResource,
  inState,
  not,
  type OneOrMany,
  or,
  type RunCondition,
  Schedules,
  states,
  type World,
} from "../../mod.ts";

const Status = states("Status", ["menu", "playing", "lost"]);

/** The ticks at which a gated system runs. `script` acts earlier in each of its ticks. */
function ticksRun(
  runIf: OneOrMany<RunCondition>,
  steps: number,
  script: Record<number, (world: World) => void> = {},
): number[] {
  const ticks: number[] = [];
  boot((game) =>
    game.addState(Status.menu)
      .addSystem(Schedules.fixedUpdate, (world) => script[world.tick]?.(world))
      .addSystem(Schedules.fixedUpdate, (world) => ticks.push(world.tick), { runIf })
  ).step(steps);
  return ticks;
}

const even: RunCondition = (world) => world.tick % 2 === 0;
const third: RunCondition = (world) => world.tick % 3 === 0;

Deno.test("any function of the world gates a system, and not, and and or combine them", () => {
  assertEquals(ticksRun(even, 6), [2, 4, 6]);
  assertEquals(ticksRun(not(even), 6), [1, 3, 5]);
  assertEquals(ticksRun(or(even, third), 6), [2, 3, 4, 6]);
  assertEquals(ticksRun(and(even, third), 6), [6]);
  assertEquals(ticksRun([even, third], 6), [6]);
});

Deno.test("inState holds in any of its states", () => {
  const script = {
    1: (world: World) => world.setState(Status.playing),
    3: (world: World) => world.setState(Status.lost),
  };
  assertEquals(ticksRun(inState(Status.playing), 4, script), [2, 3]);
  assertEquals(ticksRun(inState(Status.menu, Status.lost), 4, script), [1, 4]);
});

Deno.test("hasResource holds while the resource is there", () => {
  const ticks = ticksRun(hasResource(Score), 5, {
    2: (world) => world.insert(new Score()),
    4: (world) => world.removeResource(Score),
  });
  assertEquals(ticks, [2, 3]);
});

Deno.test("hasEvents holds once for an event, even if the system does not read it", () => {
  assertEquals(ticksRun(hasEvents(Hit), 5, { 2: (world) => world.emit(new Hit(1)) }), [2]);
});

Deno.test("hasEvents leaves the events unread while another condition fails", () => {
  assertEquals(ticksRun([hasEvents(Hit), third], 6, { 1: (world) => world.emit(new Hit(1)) }), [3]);
});

Deno.test("every keeps to its period without drift", () => {
  assertEquals(ticksRun(every(0.1), 6000), Array.from({ length: 1000 }, (_, n) => 6 * (n + 1)));
  assertEquals(ticksRun(every(0.025), 6), [2, 3, 5, 6]);
  assertEquals(ticksRun(every(0.001), 3), [1, 2, 3]);
});

Deno.test("every is exact over half an hour of short steps", () => {
  const ticks: number[] = [];
  boot(
    (game) =>
      game.addSystem(Schedules.fixedUpdate, (world) => ticks.push(world.tick), {
        runIf: every(1800),
      }),
    { fixedDelta: 1 / 144 },
  ).step(1800 * 144 + 1);
  assertEquals(ticks, [1800 * 144]);
});

Deno.test("every counts only the time for which it is asked, and each step once", () => {
  const script = { 10: (world: World) => world.setState(Status.playing) };
  const tenth = every(0.1);
  assertEquals(ticksRun(and(inState(Status.playing), tenth), 22, script), [16, 22]);
  assertEquals(ticksRun(and(tenth, tenth), 12), [6, 12]);
  assertEquals(ticksRun(or(and(tenth, () => false), tenth), 12), [6, 12]);
});

Deno.test("one every gates many systems, in many games", () => {
  const runIf = every(0.1);
  const log: string[] = [];
  const games = [0, 1].map((index) =>
    boot((game) => {
      for (const name of ["a", "b"]) {
        const system = (world: World) => log.push(`${index}${name}@${world.tick}`);
        game.addSystem(Schedules.fixedUpdate, system, { runIf });
      }
    })
  );
  for (let step = 0; step < 6; step++) for (const game of games) game.step();
  assertEquals(log, ["0a@6", "0b@6", "1a@6", "1b@6"]);
});

Deno.test("in a per-frame schedule, every counts game seconds", () => {
  const frames: number[] = [];
  const game = gameWith(
    (world) => frames.push(world.clock.frame),
    { runIf: every(0.5) },
    Schedules.update,
  );
  game.world.clock.timeScale = 0.5;
  for (let frame = 0; frame < 288; frame++) game.frame(1 / 144);
  assertEquals(frames, [144, 288]);
});

testRefusals({
  "every(0)": [() => every(0), "Cannot use every: seconds must be a finite number above 0"],
  "every outside a system": [(world) => every(1)(world), "Cannot check every outside a system"],
  "a set of states in inState": [
    () => inState(wrong(Status)),
    "Cannot use inState: a plain object is not a state. Pass one such as Status.playing",
  ],
  "an instance in hasEvents": [
    () => hasEvents(wrong(new Hit(1))),
    "Cannot use hasEvents: an instance of Hit is not a class",
  ],
  "a name in hasResource": [
    () => hasResource(wrong("Score")),
    'Cannot use hasResource: "Score" is not a class',
  ],
  "a boolean in place of a condition": [
    () => and(even, wrong(true)),
    "Cannot use and: true is not a run condition",
  ],
});
