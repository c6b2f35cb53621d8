// Snapshots copy these values by their own enumerable fields, whose names are the save format.
import { assert, assertEquals } from "@std/assert";
import { GameTimer } from "./game_timer.ts";
import { GameTween } from "./game_tween.ts";
import { Machine } from "./machine.ts";
import { repeat } from "./plan.ts";
import { Routine } from "./routine.ts";

/** Copies plain data, in sorted key order as a save may, and fails on anything else. */
function copyData(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyData);
  if (value === undefined || ["number", "string", "boolean"].includes(typeof value)) return value;
  assert(Object.getPrototypeOf(value) === Object.prototype);
  const entries = Object.entries(value!).sort(([a], [b]) => a < b ? -1 : 1);
  return Object.fromEntries(entries.map(([key, field]) => [key, copyData(field)]));
}

function checkCopies<Value extends object>(
  value: Value,
  fields: string,
  step: (value: Value, tick: number) => unknown,
): void {
  for (let tick = 0; tick < 20; tick++) {
    assertEquals(Reflect.ownKeys(value).join(" "), fields);
    const copy = Object.assign(Object.create(Object.getPrototypeOf(value)), copyData({ ...value }));
    assertEquals(step(copy, tick), step(value, tick));
    assertEquals(copy, value);
  }
}

Deno.test("a copied GameTimer goes on as the original does", () => {
  const fields = "duration repeating elapsed completions finished";
  checkCopies(new GameTimer(0.25, { repeating: true }), fields, (timer) => timer.tick(0.1));
});

Deno.test("a copied Machine goes on as the original does", () => {
  const fields = "current previous elapsed pending ticked entered exited";
  checkCopies(new Machine<number>(0), fields, (machine, tick) => {
    machine.tick(0.1);
    machine.go(tick >> 2);
    return [machine.justEntered(1), machine.justExited(1)];
  });
});

Deno.test("a copied GameTween goes on as the original does", () => {
  const fields = "duration easing elapsed reversed finished justFinished shape from to current";
  const tweens: GameTween<unknown>[] = [
    new GameTween(0, 1, 1, { easing: "easeOutBack" }),
    new GameTween([0, 1], [2, 3], 1),
    new GameTween({ z: 0, x: 1 }, { z: 2, x: 9 }, 1),
    GameTween.color(0xff0000, 0x00ffff, 1),
  ];
  for (const tween of tweens) {
    checkCopies(tween, fields, (tween) => {
      if (tween.tick(0.1)) tween.reverse();
      return tween.value;
    });
  }
});

Deno.test("a copied Routine goes on as the original does", () => {
  const routine = new Routine(repeat(Infinity, { seconds: 0.2 }, repeat(2, { seconds: 0.3 })));
  checkCopies(routine, "plan status path started elapsed", (routine) => {
    routine.tick(0.1, (step, { elapsed }) => elapsed >= step.seconds ? "success" : "running");
    return routine.step;
  });
});
