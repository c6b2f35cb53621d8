/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { World } from "@basalt/core";
import { pointerRay, View } from "@basalt/scene";
import { TouchButton, TouchStick, usePointerLock } from "@basalt/ui";
import { assert, assertEquals, assertFalse } from "@std/assert";
import { Action, boot, eachStep, installCamera, pointsOf, Score } from "./fixtures.ts";
import { define } from "./page.ts";
import { Rig } from "./rig.ts";

const MOUSE = {
  buttons: { jump: ["MouseMiddle"], fire: ["MouseLeft", "Touch"], aim: ["MouseRight"] },
  deltas: { look: { MouseX: 2, MouseY: 10, DragX: 3, DragY: 100 }, zoom: { Wheel: -0.5 } },
  pointerRay: true,
};

/** The x and y of the latched ray's origin. */
function aimOf(rig: Rig): number[] | undefined {
  return pointerRay(rig.game.world)?.origin.slice(0, 2);
}

Deno.test("mouse buttons go down together, and come up anywhere on the page", async () => {
  await using rig = new Rig(MOUSE);
  rig.mouse(rig.canvas, "down", { button: 0, buttons: 1 });
  assertEquals(rig.step().held, ["fire"]);
  rig.mouse(rig.canvas, "move", { button: 2, buttons: 3 });
  assertEquals(rig.step().held, ["fire", "aim"]);
  rig.mouse(rig.root, "move", { button: 0, buttons: 2 });
  assertEquals(rig.step().held, ["aim"]);
  rig.mouse(rig.canvas, "move", { button: 1, buttons: 6 });
  assertEquals(rig.step().held, ["jump", "aim"]);
  rig.mouse(rig.root, "up");
  assertEquals(rig.step(), {});
  assert(rig.fire(rig.canvas, "contextmenu").defaultPrevented);
});

Deno.test("a press that began on a widget is not game input", async () => {
  await using rig = new Rig(MOUSE);
  rig.mouse(rig.root, "down", { button: 0, buttons: 1 });
  rig.mouse(rig.canvas, "move", { button: 2, buttons: 3 });
  assertEquals(rig.step(), {});
});

Deno.test("motion and the wheel add up, and reach one step", async () => {
  await using rig = new Rig(MOUSE);
  rig.mouse(rig.canvas, "move", { movementX: 3 });
  rig.mouse(rig.canvas, "move", { movementX: 1, movementY: 1 });
  assert(rig.fire(rig.canvas, "wheel", { deltaY: 100 }).defaultPrevented);
  assertEquals([rig.step(), rig.step()], [{ deltas: { look: 18, zoom: -50 } }, {}]);
});

Deno.test("the wheel and the context menu stay the browser's unless they are bound", async () => {
  await using rig = new Rig({ buttons: { fire: ["MouseLeft"] } });
  assertFalse(rig.fire(rig.canvas, "wheel", { deltaY: 100 }).defaultPrevented);
  assertFalse(rig.fire(rig.canvas, "contextmenu").defaultPrevented);
});

Deno.test("with pointerLock the mouse counts only while it is captured", async () => {
  await using rig = new Rig({ ...MOUSE, pointerLock: true });
  const Hint = () => usePointerLock() ? "captured" : "free";
  rig.mount(rig.game, <Hint />);
  rig.mouse(rig.canvas, "move", { movementX: 5 });
  rig.fire(rig.canvas, "wheel", { deltaY: 100 });
  assertEquals([rig.step(), rig.text], [{}, "free"]);
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  assertEquals([rig.step(), rig.text], [{}, "captured"]);
  rig.mouse(rig.canvas, "up");
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  rig.mouse(rig.canvas, "move", { movementX: 5 });
  assertEquals(rig.step(), { held: ["fire"], pressed: ["fire"], deltas: { look: 10 } });
  assertEquals(aimOf(rig), [0, 0]);
  rig.document.exitPointerLock();
  assertEquals([rig.step(), rig.text], [{}, "free"]);
});

Deno.test("a pause frees the mouse, and a click does not take it back", async () => {
  await using rig = new Rig({ pointerLock: true });
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  assert(rig.document.pointerLockElement);
  rig.game.pause();
  rig.frame();
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  assertFalse(rig.document.pointerLockElement);
});

Deno.test("the ray follows the mouse and the view, and ends when it leaves or input is detached", async () => {
  await using rig = new Rig(MOUSE);
  const aims = [
    () => {},
    () => rig.mouse(rig.canvas, "move", { clientX: 700, clientY: 50 }),
    () => rig.game.world.insert(new View({ aspect: 2 })),
    () => rig.mouse(rig.canvas, "leave"),
    () => rig.mouse(rig.canvas, "move", { clientX: 500, clientY: 450 }),
    () => rig.input.detach(),
  ].map((act) => (act(), rig.step(), aimOf(rig)));
  assertEquals(aims, [undefined, [2.5, 5], [5, 5], undefined, [0, -5], undefined]);
});

Deno.test("a step sees a click where it was made, though the mouse has moved on", async () => {
  await using rig = new Rig(MOUSE);
  rig.mouse(rig.canvas, "down", { buttons: 1, clientX: 700, clientY: 250 });
  rig.mouse(rig.canvas, "up");
  rig.mouse(rig.canvas, "move", { clientX: 300, clientY: 250 });
  rig.frame(0);
  assertEquals([rig.step().pressed, aimOf(rig)], [["fire"], [2.5, 0]]);
  assertEquals([rig.step().pressed, aimOf(rig)], [undefined, [-2.5, 0]]);
});

Deno.test("a recording keeps the ray, and replays with no page or view", async () => {
  function scoreClicks(world: World): void {
    if (!world.buttons(Action).justPressed("fire")) return;
    world.resource(Score).points += pointerRay(world)!.origin[0];
  }
  await using rig = new Rig(MOUSE, eachStep(scoreClicks));
  rig.game.world.insert(new View({ aspect: 2 }));
  const recorder = rig.game.record({ digestEvery: 1 });
  for (const clientX of [700, 900]) {
    rig.touch(rig.canvas, "down", 4, clientX, 250);
    rig.touch(rig.canvas, "up", 4);
    for (let frame = 0; frame < 5; frame++) rig.frame(1 / 144);
  }
  using replaying = boot(installCamera, eachStep(scoreClicks));
  assertEquals(replaying.replay(recorder.stop()).divergence, undefined);
  assertEquals([pointsOf(replaying.world), replaying.digest()], [15, rig.game.digest()]);
});

Deno.test("fingers press until the last lifts, and each drags by its own motion", async () => {
  await using rig = new Rig(MOUSE);
  rig.touch(rig.canvas, "down", 4, 200, 200);
  rig.touch(rig.canvas, "down", 5, 600, 200);
  rig.touch(rig.canvas, "move", 4, 210, 200);
  rig.touch(rig.canvas, "move", 5, 600, 201);
  assertEquals(rig.step(), { held: ["fire"], pressed: ["fire"], deltas: { look: 130 } });
  rig.touch(rig.canvas, "up", 4);
  assertEquals(rig.step(), { held: ["fire"] });
  rig.touch(rig.canvas, "cancel", 5);
  rig.touch(rig.canvas, "move", 5, 0, 0);
  assertEquals(rig.step(), {});
});

Deno.test("the stick follows one finger, within a circle, and springs back", async () => {
  await using rig = new Rig({ axes: { moveX: { StickX: 1 }, moveY: { StickY: 1 } } });
  rig.mount(rig.game, <TouchStick />);
  const stick = define(rig.find(".basalt-stick"), {
    getBoundingClientRect: () => ({ left: 0, top: 100, width: 200 }),
  });
  rig.touch(stick, "down", 4, 135, 200);
  assertEquals(rig.step().values, { moveX: 0.5 });
  rig.touch(stick, "down", 5, 0, 0);
  rig.touch(stick, "up", 5);
  rig.touch(stick, "move", 4, 400, -200);
  assertEquals(rig.step().values, { moveX: 0.6, moveY: -0.8 });
  rig.touch(stick, "up", 4);
  assertEquals(rig.step(), {});
});

Deno.test("a touch button is down until its finger lifts, or it is taken away or renamed", async () => {
  await using rig = new Rig({ buttons: { jump: ["Screen:up"] } });
  for (
    const end of [
      (button: Element) => rig.touch(button, "up", 4),
      (button: Element) => rig.touch(button, "cancel", 4),
      () => rig.mount(rig.game, <TouchButton name="down" />),
      () => rig.mount(rig.game, undefined),
    ]
  ) {
    rig.mount(rig.game, <TouchButton name="up" />);
    const button = rig.find("[role=button]");
    rig.touch(button, "down", 4);
    assertEquals(rig.step(), { held: ["jump"], pressed: ["jump"] });
    end(button);
    assertEquals(rig.step(), {});
  }
});

Deno.test("a notch of the wheel taps a button, and a trackpad's small movements add up", async () => {
  await using rig = new Rig({ buttons: { jump: ["WheelUp"], fire: ["WheelDown"] } });
  const buttons = rig.game.world.buttons(Action);
  function turn(...amounts: number[]) {
    for (const deltaY of amounts) {
      assert(rig.fire(rig.canvas, "wheel", { deltaY }).defaultPrevented);
    }
    rig.frame();
    return [buttons.justPressed("jump"), buttons.justPressed("fire")];
  }
  assertEquals(turn(-100), [true, false]);
  assertEquals(turn(20, 20), [false, false]);
  assertEquals(turn(20), [false, true]);
  assertEquals(turn(40, -20, 40), [false, false]);
});
