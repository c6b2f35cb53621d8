import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { Machine } from "./machine.ts";

const STATES = ["idle", "run", "jump"] as const;
type State = typeof STATES[number];

function edges(machine: Machine<State>): string[] {
  return [
    ...STATES.filter((state) => machine.justExited(state)).map((state) => `-${state}`),
    ...STATES.filter((state) => machine.justEntered(state)).map((state) => `+${state}`),
  ];
}

function settled(): Machine<State> {
  const machine = new Machine<State>("idle");
  machine.tick(1);
  machine.tick(1);
  return machine;
}

Deno.test("the first tick enters the initial state, and exits nothing", () => {
  const machine = new Machine<State>("idle");
  assertEquals(edges(machine), []);
  machine.tick(1);
  assertEquals(edges(machine), ["+idle"]);
  assertEquals([machine.justEntered(), machine.justExited()], [true, false]);
});

Deno.test("each edge is seen once, in every order of go, tick and look", () => {
  for (const order of ["gtl", "glt", "tgl", "tlg", "lgt", "ltg"]) {
    const machine = settled();
    const seen: string[] = [];
    const script: State[] = ["run", "jump", "jump", "idle", "idle", "idle"];
    for (const state of script) {
      for (const action of order) {
        if (action === "g") machine.go(state);
        if (action === "t") machine.tick(1 / 60);
        if (action === "l") seen.push(...edges(machine));
      }
    }
    assertEquals(seen, ["-idle", "+run", "-run", "+jump", "-jump", "+idle"], order);
  }
});

Deno.test("go changes the state at once, and elapsed counts from there", () => {
  const machine = settled();
  assert(machine.go("run"));
  assertEquals([machine.current, machine.previous, machine.elapsed], ["run", "idle", 0]);
  for (let i = 0; i < 30; i++) machine.tick(1 / 60);
  assertFalse(machine.go("run"));
  assertEquals([machine.current, machine.previous, machine.elapsed], ["run", "idle", 0.5]);
});

Deno.test("two changes between ticks are reported as one", () => {
  const machine = settled();
  machine.go("run");
  machine.go("jump");
  machine.tick(1);
  assertEquals([edges(machine), machine.previous], [["-idle", "+jump"], "run"]);
});

Deno.test("restart exits and enters the same state", () => {
  const machine = settled();
  machine.restart();
  machine.tick(0.5);
  assertEquals([edges(machine), machine.elapsed], [["-idle", "+idle"], 0.5]);
});

Deno.test("the state 0 is a state like any other", () => {
  const machine = new Machine<0 | 1>(0);
  machine.tick(1);
  machine.go(1);
  machine.tick(1);
  assertEquals([machine.justExited(0), machine.justEntered(0)], [true, false]);
});

Deno.test("bad input is refused, and leaves a machine as it was", () => {
  const machine = settled();
  assertThrows(() => machine.tick(NaN), RangeError, "Cannot tick a Machine: dt must be");
  assertThrows(() => machine.go(undefined as never), TypeError, "but is undefined");
  assertThrows(() => new Machine(NaN), TypeError, "but is NaN");
  assertEquals(machine, settled());
  assertFalse(machine.justEntered("fly"));
});
