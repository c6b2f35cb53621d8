import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { isPlan, type Plan, repeat, select, sequence } from "./plan.ts";

function stepsOf<Step>(plan: Plan<Step>): Step[] {
  return plan.step === undefined ? plan.children.flatMap(stepsOf) : [plan.step];
}

function isFrozen(plan: Plan<unknown>): boolean {
  return Object.isFrozen(plan) && Object.isFrozen(plan.children) && plan.children.every(isFrozen);
}

Deno.test("a plan is frozen throughout, and the game's steps are not", () => {
  const step = { kind: "wait" };
  assert(isFrozen(sequence(step, select(step), repeat(2, step), repeat(Infinity, step))));
  assertFalse(Object.isFrozen(step));
});

Deno.test("steps that look like plans are still steps", () => {
  const steps = [{ kind: "sequence", children: [1] }, { times: 2, step: 1 }, [1, 2], null, 0, ""];
  assertFalse(steps.some(isPlan));
  assertEquals(stepsOf(sequence(...steps)), steps);
});

Deno.test("a copy of a plan is a plan", () => {
  const plan = repeat(Infinity, "a", repeat(2, "b"));
  assertEquals(sequence(JSON.parse(JSON.stringify(plan))), sequence(plan));
});

Deno.test("the step type is inferred, or checked when it is stated", () => {
  const inferred = sequence({ kind: "wait", seconds: 1 }, repeat(2, { kind: "say", text: "hi" }));
  assertEquals(stepsOf(inferred).map((s) => s.kind === "wait" ? s.seconds : s.text), [1, "hi"]);

  type Step = { kind: "wait"; seconds: number } | { kind: "walk"; to: number[] };
  const stated: Plan<Step> = select(
    { kind: "wait", seconds: 1 },
    repeat(2, {
      kind: "walk",
      to: [1, 2],
    }),
  );
  const wrong: Plan<Step> = sequence(stated, repeat(2, { kind: "wait" }));
  assertEquals(stepsOf(wrong).length, 3);
});

Deno.test("a bad count, and a step that cannot be saved, are refused", () => {
  for (const times of [-1, 1.5, NaN, "step"]) {
    assertThrows(() => repeat(times as number, "a"), RangeError, "times must be");
  }
  assertThrows(() => repeat(Infinity), RangeError, "endless and empty");
  assertThrows(() => sequence("a", () => {}), TypeError, "step 1 must be data");
  assertThrows(() => select(undefined), TypeError, "but is undefined");
});
