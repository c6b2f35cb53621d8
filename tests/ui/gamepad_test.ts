import { assertAlmostEquals, assertEquals } from "@std/assert";
import { define, type Pad } from "./page.ts";
import { Rig } from "./rig.ts";

function plugIn(rig: Rig): Pad {
  const pad = { buttons: Array.from({ length: 17 }, () => ({ value: 0 })), axes: [0, 0, 0, 0] };
  rig.pads.push(pad);
  return pad;
}

Deno.test("each button of the standard layout has its name", async () => {
  const names = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right".split(" ");
  const weights = Object.fromEntries(names.map((name, index) => [`Pad${name}`, (index + 1) / 16]));
  await using rig = new Rig({ axes: { zoom: weights } });
  const pad = plugIn(rig);
  names.forEach((_, index) => {
    pad.buttons.forEach((button, at) => button.value = Number(at === index));
    assertEquals(rig.step().values, { zoom: (index + 1) / 16 });
  });
});

Deno.test("a trigger is an axis, and a button from half way", async () => {
  await using rig = new Rig({ buttons: { fire: ["PadRT"] }, axes: { zoom: { PadRT: 1 } } });
  const trigger = plugIn(rig).buttons[7];
  trigger.value = 0.25;
  assertEquals(rig.step(), { values: { zoom: 0.25 } });
  trigger.value = 0.5;
  assertEquals(rig.step(), { held: ["fire"], pressed: ["fire"], values: { zoom: 0.5 } });
});

Deno.test("a stick has a round dead zone, and turns a delta axis by the second", async () => {
  await using rig = new Rig({
    axes: { moveX: { PadLeftX: 1 }, moveY: { PadLeftY: -1 } },
    deltas: { look: { PadRightX: 6 }, zoom: { PadRightY: 1 } },
  });
  const pad = plugIn(rig);
  pad.axes = [0.1, -0.1, 0.1, 0.1];
  assertEquals(rig.step(), {});
  pad.axes = [1, -1, -1, 0];
  const { values, deltas } = rig.step();
  assertAlmostEquals(values!.moveX!, Math.SQRT1_2);
  assertAlmostEquals(values!.moveY!, Math.SQRT1_2);
  assertEquals(deltas, { look: -0.1 });
});

Deno.test("an idle pad does not release a key or another pad, and an unplugged one lets go", async () => {
  await using rig = new Rig({ buttons: { jump: ["Space", "PadA"] } });
  plugIn(rig);
  const second = plugIn(rig);
  rig.keyDown("Space");
  rig.step();
  assertEquals(rig.step(), { held: ["jump"] });
  second.buttons[0].value = 1;
  rig.step();
  rig.keyUp("Space");
  assertEquals(rig.step(), { held: ["jump"] });
  rig.pads.pop();
  assertEquals(rig.step(), {});
});

Deno.test("gamepad gives each seat its own pad, which counts again when focus is back", async () => {
  const buttons = { jump: ["PadA"] };
  await using rig = new Rig([{ buttons, gamepad: 0 }, { buttons, gamepad: 1, seat: 1 }]);
  rig.pads.push(null);
  plugIn(rig).buttons[0].value = 1;
  assertEquals([rig.step(0), rig.step(1)], [{}, { held: ["jump"] }]);
  rig.fire(rig.window, "blur");
  assertEquals(rig.step(1), {});
  rig.fire(rig.window, "focus");
  assertEquals(rig.step(1).held, ["jump"]);
});

Deno.test("a game that binds no pad never asks for them, which an embedded page may forbid", async () => {
  await using rig = new Rig({ buttons: { jump: ["Space"] } });
  let asked = 0;
  define(rig.window.navigator, { getGamepads: () => (asked++, []) });
  rig.step();
  assertEquals(asked, 0);
});

Deno.test("of a pad with no known layout, only the left stick and the face buttons count", async () => {
  await using rig = new Rig({
    buttons: { jump: ["PadA"], fire: ["PadRT"] },
    axes: { moveX: { PadLeftX: 1 } },
    deltas: { look: { PadRightX: 3 } },
  });
  const pad = Object.assign(plugIn(rig), { mapping: "", axes: [1, 0, -1, 0, 0, -1] });
  rig.step();
  pad.buttons[0].value = pad.buttons[7].value = 1;
  assertEquals(rig.step(), { held: ["jump"], pressed: ["jump"], values: { moveX: 1 } });
});

Deno.test("a button that is down when reading starts, or through a restart, is not pressed", async () => {
  await using rig = new Rig({ buttons: { jump: ["PadA"] } });
  plugIn(rig).buttons[0].value = 1;
  assertEquals(rig.step(), { held: ["jump"] });
  rig.game.restart();
  assertEquals(rig.step(), { held: ["jump"] });
  rig.fire(rig.window, "blur");
  rig.step();
  rig.fire(rig.window, "focus");
  assertEquals(rig.step(), { held: ["jump"] });
});

Deno.test("a page that may not ask for pads plays on without them", async () => {
  await using rig = new Rig({ buttons: { jump: ["Space", "PadA"] } });
  define(rig.window.navigator, {
    getGamepads() {
      throw new DOMException("Disallowed by a permissions policy", "SecurityError");
    },
  });
  rig.keyDown("Space");
  assertEquals(rig.step().pressed, ["jump"]);
});
