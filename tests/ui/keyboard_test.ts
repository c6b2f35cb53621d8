import { attachInput, bind } from "@basalt/ui";
import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { Action } from "./fixtures.ts";
import { Rig } from "./rig.ts";

const KEYS = {
  buttons: { jump: ["Space", "KeyJ", "MouseLeft"] },
  axes: { moveX: { KeyA: -1, KeyD: 1, ArrowRight: 1 } },
};

Deno.test("a key presses once however it repeats, and a tap between steps is seen", async () => {
  await using rig = new Rig(KEYS);
  rig.keyDown("Space");
  assertEquals(rig.step(), { held: ["jump"], pressed: ["jump"] });
  rig.keyDown("Space", { repeat: true });
  assertEquals(rig.step(), { held: ["jump"] });
  rig.keyUp("Space");
  assertEquals(rig.step(), {});
  rig.keyDown("Space");
  rig.keyUp("Space");
  assertEquals([rig.step(), rig.step()], [{ pressed: ["jump"] }, {}]);
});

Deno.test("sources on one button do not release each other, even from two bindings", async () => {
  await using rig = new Rig([KEYS, { buttons: { jump: ["Enter"] } }]);
  for (const code of ["Space", "KeyJ", "Enter"]) rig.keyDown(code);
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  rig.step();
  for (const code of ["Enter", "Space", "KeyJ"]) {
    rig.keyUp(code);
    assertEquals(rig.step(), { held: ["jump"] });
  }
  rig.mouse(rig.canvas, "up");
  assertEquals(rig.step(), {});
});

Deno.test("an axis is the sum of its keys, kept within 1", async () => {
  await using rig = new Rig(KEYS);
  const values = [
    () => rig.keyDown("KeyD"),
    () => rig.keyDown("ArrowRight"),
    () => rig.keyUp("KeyD"),
    () => rig.keyDown("KeyA"),
    () => rig.keyUp("ArrowRight"),
  ].map((act) => (act(), rig.step().values?.moveX ?? 0));
  assertEquals(values, [1, 1, 1, 0, -1]);
});

Deno.test("each seat has its own keys", async () => {
  await using rig = new Rig([KEYS, { seat: 1, buttons: { jump: ["Enter"] } }]);
  rig.keyDown("Enter");
  assertEquals([rig.step(0), rig.step(1)], [{}, { held: ["jump"] }]);
});

const LOSSES: Record<string, (rig: Rig) => unknown> = {
  "losing focus": (rig) => rig.fire(rig.window, "blur"),
  "hiding the tab": (rig) => rig.setHidden(true),
  "detaching": (rig) => rig.input.detach(),
};

for (const [loss, lose] of Object.entries(LOSSES)) {
  Deno.test(`${loss} releases everything`, async () => {
    await using rig = new Rig({
      ...KEYS,
      buttons: { jump: ["Space"], fire: ["MouseLeft"], aim: ["Touch"], zoom: ["PadA"] },
    });
    rig.keyDown("Space");
    rig.keyDown("KeyA");
    rig.mouse(rig.canvas, "down", { buttons: 1 });
    rig.touch(rig.canvas, "down", 7);
    rig.pads.push({ buttons: [{ value: 1 }], axes: [] });
    rig.step();
    assertEquals(rig.step(), { held: ["jump", "fire", "aim", "zoom"], values: { moveX: -1 } });
    lose(rig);
    assertEquals(rig.step(), {});
  });
}

Deno.test("nothing is heard after detach", async () => {
  await using rig = new Rig(KEYS);
  rig.input.detach();
  assertFalse(rig.keyDown("Space").defaultPrevented);
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  assertEquals(rig.step(), {});
});

Deno.test("typing in a field is not game input, and entering one releases the keys", async () => {
  await using rig = new Rig(KEYS);
  const editable = Object.assign(rig.add("div"), { contentEditable: "true" });
  for (const field of [rig.add("input"), rig.add("textarea"), rig.add("select"), editable]) {
    rig.keyDown("KeyA");
    assertEquals(rig.step(), { values: { moveX: -1 } });
    field.focus();
    assertFalse(rig.keyDown("Space").defaultPrevented);
    assertEquals(rig.step(), {}, field.tagName);
    field.blur();
  }
  Object.assign(rig.add("input"), { type: "checkbox" }).focus();
  rig.keyDown("KeyD");
  assertEquals(rig.step(), { values: { moveX: 1 } });
});

Deno.test("only bound keys are kept from the browser, and only during play", async () => {
  await using rig = new Rig(KEYS);
  assertFalse(rig.keyDown("KeyD", { ctrlKey: true }).defaultPrevented);
  assertFalse(rig.keyDown("Tab").defaultPrevented);
  assertEquals(rig.step(), {});
  assert(rig.keyDown("Space").defaultPrevented);
  rig.game.pause();
  assertFalse(rig.keyDown("Space").defaultPrevented);
});

Deno.test("a modifier that is bound makes no shortcut, and Command's release frees the keys", async () => {
  await using rig = new Rig({ ...KEYS, buttons: { aim: ["ControlLeft"] } });
  rig.keyDown("ControlLeft", { ctrlKey: true });
  rig.keyDown("KeyD", { ctrlKey: true });
  assertEquals(rig.step(), { held: ["aim"], pressed: ["aim"], values: { moveX: 1 } });
  rig.keyUp("MetaLeft", { key: "Meta" });
  assertEquals(rig.step(), {});
});

Deno.test("after a load or a restart, the actions are as the keys are now", async () => {
  await using rig = new Rig(KEYS);
  rig.keyDown("Space");
  rig.step();
  const jumping = rig.game.save();
  rig.keyUp("Space");
  rig.keyDown("KeyD");
  rig.game.load(jumping);
  assertEquals(rig.step(), { values: { moveX: 1 } });
  rig.game.restart();
  assertEquals(rig.step(), { values: { moveX: 1 } });
});

Deno.test("a key that is held through a load or a restart is down, but is not pressed again", async () => {
  await using rig = new Rig(KEYS);
  const saved = rig.game.save();
  rig.keyDown("Space");
  rig.step();
  for (const jump of [() => rig.game.load(saved), () => rig.game.restart()]) {
    jump();
    rig.keyDown("Space", { repeat: true });
    assertEquals(rig.step(), { held: ["jump"] });
  }
});

Deno.test("a key that was down before anyone listened is not pressed by its repeats", async () => {
  await using rig = new Rig(KEYS);
  rig.keyDown("Space", { repeat: true });
  assertEquals(rig.step(), { held: ["jump"] });
});

Deno.test("bad bindings are refused by name", async () => {
  const cases: [options: object, message: string][] = [
    [{ buttons: { jmup: ["Space"] } }, 'it has no action "jmup"'],
    [{ buttons: { jump: ["w"] } }, 'there is no source "w"'],
    [{ buttons: { jump: "Space" } }, "its sources must be a list"],
    [{ axes: { moveX: ["KeyA"] } }, "its sources must be weights"],
    [{ axes: { moveX: { MouseX: 1 } } }, "MouseX is a motion"],
    [{ axes: { moveX: { KeyA: NaN } } }, "the weight of KeyA"],
    [{ keys: {} }, 'there is no option "keys"'],
    [{ seat: -1 }, "seat must be a whole number"],
  ];
  for (const [options, message] of cases) assertThrows(() => bind(Action, options), Error, message);
  await using rig = new Rig([]);
  assertThrows(
    () => attachInput(rig.game, rig.canvas, [KEYS as never]),
    Error,
    "what bind() gives",
  );
  assertThrows(() => attachInput(rig.game, null!, []), Error, "element must be an element");
});
