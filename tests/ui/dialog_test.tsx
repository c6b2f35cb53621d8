/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { Dialog, GameMenu, usePadButton } from "@basalt/ui";
import { assertEquals, assertThrows } from "@std/assert";
import { Rig } from "./rig.ts";

const focused = (rig: Rig) => rig.document.activeElement!.textContent;
const shown = (rig: Rig) =>
  [...rig.root.querySelectorAll<HTMLElement>(".basalt-menu")]
    .filter(({ style }) => style.visibility === "visible")
    .map((layer) => layer.firstElementChild!.getAttribute("aria-label"));

function Shop({ log = [], soldOut = false }: { log?: string[]; soldOut?: boolean }) {
  return (
    <Dialog title="Shop" onClose={() => log.push("close")}>
      <button type="button" disabled={soldOut} onClick={() => log.push("sword")}>Sword</button>
      <button type="button" disabled>Axe</button>
      <button type="button" onClick={() => log.push("shield")}>Shield</button>
    </Dialog>
  );
}

Deno.test("a dialog keeps input from a running game, and what is still held is not pressed after", async () => {
  await using rig = new Rig({
    buttons: { jump: ["Space"] },
    axes: { moveX: { KeyD: 1 } },
    deltas: { zoom: { Wheel: 1, KeyZ: 1 } },
  });
  rig.keyDown("KeyD");
  rig.mount(rig.game, <Shop />);
  const space = rig.keyDown("Space");
  rig.keyDown("KeyZ");
  rig.fire(rig.canvas, "wheel", { deltaY: 5 });
  assertEquals([rig.step(), rig.game.world.tick, space.defaultPrevented], [{}, 1, false]);
  rig.game.restart();
  assertEquals(rig.step(), {});
  rig.keyUp("KeyZ");
  rig.mount(rig.game, null);
  assertEquals(rig.step(), { held: ["jump"], values: { moveX: 1 } });
});

Deno.test("it frees the mouse without opening the menu, and no click takes the mouse back", async () => {
  await using rig = new Rig({ pointerLock: true });
  rig.mount(rig.game, [<GameMenu key="menu" />]);
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  rig.mount(rig.game, [<GameMenu key="menu" />, <Shop key="shop" />]);
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  assertEquals([rig.document.pointerLockElement, shown(rig)], [null, ["Shop"]]);
});

Deno.test("it takes the focus, keeps it among the enabled controls, and gives it back", async () => {
  await using rig = new Rig([]);
  const opener = Object.assign(rig.add("button"), { textContent: "Open" });
  opener.focus();
  rig.mount(rig.game, <Shop />);
  const trail = [focused(rig)];
  for (const [code, shiftKey] of [["Tab"], ["Tab"], ["Tab", true], ["ArrowUp"]] as const) {
    rig.keyDown(code, { shiftKey });
    trail.push(focused(rig));
  }
  rig.mount(rig.game, <Shop soldOut />);
  rig.frame();
  trail.push(focused(rig));
  rig.mount(rig.game, null);
  trail.push(focused(rig));
  assertEquals(trail, ["Sword", "Shield", "Sword", "Shield", "Sword", "Shield", "Open"]);
});

Deno.test("Escape closes only the dialog in front, and a docked one gives way", async () => {
  await using rig = new Rig([]);
  const log: string[] = [];
  const menu = <GameMenu key="menu" />;
  const bar = <Dialog key="bar" title="Bar" docked />;
  rig.mount(rig.game, [menu, <Shop key="shop" log={log} />, bar]);
  rig.keyDown("Escape");
  assertEquals([log, shown(rig)], [["close"], ["Shop"]]);
  rig.mount(rig.game, [menu, bar]);
  rig.keyDown("Escape");
  assertEquals(shown(rig), ["Paused"]);
  rig.keyDown("Escape");
  assertEquals(shown(rig), ["Bar"]);
});

function plugIn(rig: Rig) {
  const pad = { buttons: Array.from({ length: 17 }, () => ({ value: 0 })), axes: [0, 0, 0, 0] };
  rig.pads.push(pad);
  function press(button: number): void {
    for (const value of [0, 1, 0]) {
      pad.buttons[button].value = value;
      rig.frame();
    }
  }
  return { pad, press };
}

const A = 0;
const B = 1;
const START = 9;
const DOWN = 13;

Deno.test("a gamepad works it, but not with a button that was already down", async () => {
  await using rig = new Rig([]);
  const log: string[] = [];
  const { pad, press } = plugIn(rig);
  pad.buttons[A].value = 1;
  rig.mount(rig.game, <Shop log={log} />);
  rig.frame();
  press(DOWN);
  press(A);
  pad.axes[1] = -1;
  press(A);
  press(B);
  assertEquals(log, ["shield", "sword", "close"]);
});

Deno.test("a burst of Space or A does not follow the focus off a button that it disabled", async () => {
  for (const source of ["Space", "PadA"]) {
    await using rig = new Rig([]);
    const log: string[] = [];
    const pad = plugIn(rig);
    let now = 0;
    Object.defineProperty(rig.window.performance, "now", { value: () => now, configurable: true });
    const pressAfter = (wait: number): void => {
      now += wait;
      if (source === "PadA") return pad.press(A);
      const control = rig.document.activeElement as unknown as HTMLElement;
      const wereAllowed = ["keydown", "keyup"].map((type) => {
        const options = { code: source, bubbles: true, cancelable: true };
        const event = new rig.window.KeyboardEvent(type, options);
        Object.defineProperty(event, "timeStamp", { value: now });
        return control.dispatchEvent(event as unknown as Event);
      });
      if (wereAllowed.every(Boolean)) control.click();
    };
    rig.mount(rig.game, <Shop log={log} />);
    await Promise.resolve();
    pressAfter(2000);
    pressAfter(200);
    now += 16;
    rig.mount(rig.game, <Shop log={log} soldOut />);
    rig.frame();
    for (let count = 0; count < 4; count++) pressAfter(200);
    assertEquals([log, focused(rig)], [["sword", "sword"], "Shield"], source);
    pressAfter(600);
    assertEquals(log.at(-1), "shield", source);
    Reflect.deleteProperty(rig.window.performance, "now");
  }
});

Deno.test("Start opens and closes the menu, unless the game binds it", async () => {
  for (
    const [buttons, expected] of [[{}, [true, false]], [{ jump: ["PadStart"] }, [false, false]]]
  ) {
    await using rig = new Rig({ buttons: buttons as Record<string, string[]> });
    const { press } = plugIn(rig);
    rig.mount(rig.game, <GameMenu />);
    assertEquals([1, 2].map(() => (press(START), rig.game.world.clock.paused)), expected);
  }
});

Deno.test("a dialog with no title, and a pad's button with no such name, are refused", async () => {
  await using rig = new Rig([]);
  const Misspelt = () => void usePadButton("A", () => {});
  assertThrows(() => rig.mount(rig.game, <Dialog />), RangeError, "title must be a string");
  assertThrows(() => rig.mount(rig.game, <Misspelt />), RangeError, "a name such as PadY");
});

Deno.test("with relock, a dialog captures the mouse again, except after Escape", async () => {
  await using rig = new Rig({ pointerLock: true });
  function isLockedAfter(relock: boolean, beforeClosing = () => {}) {
    rig.canvas.requestPointerLock();
    rig.mount(rig.game, <Dialog title="Bag" relock={relock} onClose={() => {}} />);
    assertEquals(rig.document.pointerLockElement, null);
    beforeClosing();
    rig.mount(rig.game, null);
    return rig.document.pointerLockElement === rig.canvas;
  }
  const afterEscape = isLockedAfter(true, () => rig.keyDown("Escape"));
  assertEquals([isLockedAfter(true), isLockedAfter(false), afterEscape], [true, false, false]);
});
