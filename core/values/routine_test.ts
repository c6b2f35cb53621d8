import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { GameTween } from "./game_tween.ts";
import { type Plan, repeat, select, sequence } from "./plan.ts";
import { Routine, type RoutineStatus } from "./routine.ts";

/** One tick, in which capital letters fail and the rest succeed. */
function trace(plan: Plan<string>): string {
  let log = "";
  const status = new Routine(plan).tick(1, (step) => {
    log += step;
    return step < "a" ? "failure" : "success";
  });
  return `${log} ${status}`;
}

/** Ticks at 60 a second, where a number is a wait and a string is logged. */
function play(routine: Routine<number | string>, ticks: number): string[] {
  const log: string[] = [];
  for (let tick = 1; tick <= ticks; tick++) {
    routine.tick(1 / 60, (step, { elapsed, iteration }) => {
      if (typeof step === "number") return elapsed >= step ? "success" : "running";
      log.push(`${step}${iteration}@${tick}`);
      return "success";
    });
  }
  return log;
}

Deno.test("sequence, select and repeat combine their steps' answers within one tick", () => {
  assertEquals(trace(sequence("a", "b")), "ab success");
  assertEquals(trace(sequence("a", "B", "c")), "aB failure");
  assertEquals(trace(select("A", "b", "c")), "Ab success");
  assertEquals(trace(select("A", "B")), "AB failure");
  assertEquals(trace(repeat(2, "a", repeat(2, "b"))), "abbabb success");
  assertEquals(trace(select(repeat(Infinity, "a", "B"), sequence("c", "d"))), "aBcd success");
});

Deno.test("an empty select fails, and other empty branches succeed", () => {
  assertEquals(trace(sequence(sequence(), repeat(0, "x"), repeat(3), "a")), "a success");
  assertEquals(trace(select()), " failure");
});

Deno.test("waits take exactly their time, and instant steps none", () => {
  const routine = new Routine<number | string>(sequence(repeat(3, 0.1, "a"), 0.5, "b", "c"));
  assertEquals(play(routine, 99), ["a0@6", "a1@12", "a2@18", "b0@48", "c0@48"]);
  assertEquals([routine.status, routine.finished, routine.step], ["success", true, undefined]);
  routine.reset();
  assertEquals([routine.step, play(routine, 6)], [0.1, ["a0@6"]]);
});

Deno.test("a step is told when it starts, and no time is given out twice", () => {
  const routine = new Routine(repeat(2, "a"));
  const calls: unknown[] = [];
  for (let i = 0; i < 4; i++) {
    routine.tick(1, (_, { dt, elapsed, justStarted }) => {
      calls.push([dt, elapsed, justStarted]);
      return elapsed >= 2 ? "success" : "running";
    });
  }
  assertEquals(calls, [[1, 1, true], [1, 2, false], [0, 0, true], [1, 1, false], [1, 2, false]]);
});

Deno.test("10,000 instant steps fit in a tick, and an endless run stops there", () => {
  assertEquals(trace(repeat(10_000, "a")), `${"a".repeat(10_000)} success`);
  assertEquals(trace(repeat(Infinity, "a")), `${"a".repeat(10_000)} running`);
  assertEquals(trace(repeat(Infinity, repeat(0, "a"))), " running");
  const log = play(new Routine(repeat(10_002, "a")), 2);
  assertEquals(log.slice(9999), ["a9999@1", "a10000@2", "a10001@2"]);
});

Deno.test("a routine drives a tween", () => {
  const patrol = new Routine(
    sequence(
      { kind: "slide", to: 10, seconds: 0.5 },
      { kind: "wait", seconds: 0.25 },
      { kind: "slide", to: 4, seconds: 1 },
    ),
  );
  const x = new GameTween(0, 0, 0, { easing: "easeInOutSine" });
  const trail = [0];
  while (!patrol.finished) {
    patrol.tick(1 / 60, (step, { dt, elapsed, justStarted }) => {
      if (step.kind === "wait") return elapsed >= step.seconds ? "success" : "running";
      if (justStarted) x.retarget(step.to, step.seconds);
      x.tick(dt);
      return x.finished ? "success" : "running";
    });
    trail.push(x.value);
  }
  assertEquals([trail.length - 1, trail[30], trail[45], trail[105]], [105, 10, 10, 4]);
  assertAlmostEquals(trail[75], 7);
});

Deno.test("a position saved as JSON on any tick resumes exactly", () => {
  const plan: Plan<number | string> = sequence("a", repeat(2, select(0.05), repeat(2, "b", 0.1)));
  for (let saveAt = 0; saveAt < 35; saveAt++) {
    const original = new Routine(plan);
    const resumed = new Routine(plan);
    play(original, saveAt);
    const position = original.getPosition();
    const expected = play(original, 40);
    resumed.setPosition(JSON.parse(JSON.stringify(position)));
    assertEquals(play(resumed, 40), expected);
    assertEquals(resumed, original);
  }
});

Deno.test("a position that does not fit is refused, and changes nothing", () => {
  const routine = new Routine(repeat(2, 1));
  play(routine, 3);
  const good = routine.getPosition();
  const cases: [object, string][] = [
    [{ path: [2] }, "path[0] is 2"],
    [{ path: [] }, "short of a step"],
    [{ path: "0" }, 'its path is "0"'],
    [{ status: "done" }, 'its status is "done"'],
    [{ status: "success" }, "it has ended"],
    [{ elapsed: null }, "its elapsed is null"],
    [{ started: 1 }, "its started is 1"],
    [{ started: false }, "has not started"],
  ];
  for (const [change, message] of cases) {
    assertThrows(() => routine.setPosition({ ...good, ...change }), RangeError, message);
  }
  assertThrows(() => routine.setPosition(null as never), RangeError, "it is null");
  assertEquals(routine.getPosition(), good);
});

Deno.test("a throw, a wrong answer or bad input leaves the routine on its step", () => {
  const routine = new Routine(sequence(1));
  const before = routine.getPosition();
  assertThrows(() => routine.tick(1, () => JSON.parse("")), SyntaxError);
  for (const answer of [undefined, true, "done"]) {
    assertThrows(() => routine.tick(1, () => answer as RoutineStatus), TypeError, "step at [0]");
  }
  assertThrows(() => routine.tick(NaN, () => "success"), RangeError, "dt must be");
  assertThrows(() => routine.tick(1, undefined as never), TypeError, "must be a function");
  assertThrows(() => new Routine([1] as never), TypeError, "expected a plan, but got an array");
  assertEquals(routine.getPosition(), before);
});

Deno.test("a reset from inside the handler wins over its answer", () => {
  const routine = new Routine(sequence("a", "b"));
  routine.tick(1, (step) => {
    if (step === "b") routine.reset();
    return "success";
  });
  assertEquals(routine, new Routine(sequence("a", "b")));
});
