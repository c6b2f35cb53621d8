/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { GameMenu, Inspector } from "@basalt/ui";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { IDBFactory } from "fake-indexeddb";
import { pointsOf, Score } from "./fixtures.ts";
import { Rig } from "./rig.ts";

/** Whether the menu is open, and whether the game is paused. */
function stateOf(rig: Rig): boolean[] {
  return [rig.texts("[role=dialog]").length > 0, rig.game.world.clock.paused];
}

const OPEN = [true, true];
const CLOSED = [false, false];

Deno.test("Escape and the buttons pause, resume and restart", async () => {
  await using rig = new Rig([]);
  rig.mount(rig.game, <GameMenu />);
  rig.step();
  const states = [
    () => rig.keyDown("Escape"),
    () => rig.keyDown("Escape"),
    () => rig.click("Pause"),
    () => rig.click("Resume"),
    () => rig.click("Pause"),
    () => rig.click("Restart"),
  ].map((act) => (act(), stateOf(rig)));
  assertEquals(states, [OPEN, CLOSED, OPEN, CLOSED, OPEN, CLOSED]);
  assertEquals(rig.game.world.tick, 0);
});

Deno.test("the menu closes when something else resumes or restarts the game", async () => {
  await using rig = new Rig([]);
  rig.mount(rig.game, <GameMenu />);
  for (const act of [() => rig.game.resume(), () => rig.game.restart()]) {
    rig.click("Pause");
    rig.frame();
    assertEquals(stateOf(rig), OPEN);
    rig.do(act);
    rig.frame();
    assertEquals(stateOf(rig), CLOSED);
  }
});

Deno.test("the controls show during play and in the menu, as text", async () => {
  await using rig = new Rig([]);
  rig.mount(
    rig.game,
    <GameMenu title="<i>Rest</i>" controls={{ "<": "Left" }} touchControls={{ Tap: "Jump" }}>
      <p>More</p>
    </GameMenu>,
  );
  assertEquals(rig.texts(".basalt-hints > *"), ["<", "Left"]);
  rig.click("Pause");
  assertEquals(rig.texts("h2, p, dl"), ["<i>Rest</i>", "More", "<Left", "TapJump"]);
  assertEquals(rig.texts("button"), ["Resume", "Restart"]);
});

Deno.test("the Escape that frees the mouse opens the menu, whichever event comes first", async (t) => {
  // Freeze the clock, so that both events have the same time even on a slow machine.
  const { now } = performance;
  performance.now = () => 1000;
  for (const isKeyFirst of [true, false]) {
    await t.step(isKeyFirst ? "the key" : "the lock", async () => {
      await using rig = new Rig({ pointerLock: true });
      rig.mount(rig.game, <GameMenu />);
      rig.mouse(rig.canvas, "down", { buttons: 1 });
      if (isKeyFirst) rig.keyDown("Escape");
      rig.document.exitPointerLock();
      if (!isKeyFirst) rig.keyDown("Escape");
      assertEquals(stateOf(rig), OPEN);
    });
  }
  performance.now = now;
});

Deno.test("the inspector frees the mouse and pauses, without the menu", async () => {
  await using rig = new Rig({ pointerLock: true });
  rig.mount(rig.game, [<Inspector key="inspector" />, <GameMenu key="menu" />]);
  rig.mouse(rig.canvas, "down", { buttons: 1 });
  rig.keyDown("Backquote");
  assertEquals([rig.document.pointerLockElement, stateOf(rig)], [null, CLOSED]);
  rig.click("Pause");
  rig.frame();
  assertEquals(stateOf(rig), [false, true]);
});

Deno.test("losing focus or being hidden pauses a game, unless it is online or says not to", async () => {
  const menus = [
    <GameMenu key={1} />,
    <GameMenu key={2} online />,
    <GameMenu key={3} pauseOnBlur={false} />,
  ];
  for (
    const leave of [(rig: Rig) => rig.fire(rig.window, "blur"), (rig: Rig) => rig.setHidden(true)]
  ) {
    const states = [];
    for (const menu of menus) {
      await using rig = new Rig([]);
      rig.mount(rig.game, menu);
      leave(rig);
      states.push(stateOf(rig));
    }
    assertEquals(states, [OPEN, CLOSED, CLOSED]);
  }
});

/** Clicks a button, and waits for the menu's next message. */
async function messageAfterClick(rig: Rig, label: string): Promise<string> {
  const message = () => rig.texts("[role=status]").join();
  const before = message();
  rig.click(label);
  for (let tries = 0; tries < 2000 && message() === before; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  return message();
}

Deno.test("Save and Load keep each slot in the browser, and a save that does not fit is refused", async () => {
  Object.assign(globalThis, { indexedDB: new IDBFactory() });
  using _ = { [Symbol.dispose]: () => void Reflect.deleteProperty(globalThis, "indexedDB") };
  class Extra {}
  {
    await using rig = new Rig([], (game) => game.register({ Extra }).world.insert(new Extra()));
    const { world } = rig.game;
    rig.mount(rig.game, <GameMenu saveSlot="one" />);
    rig.click("Pause");
    world.resource(Score).points = 7;
    assertEquals(await messageAfterClick(rig, "Save"), "Saved.");
    world.resource(Score).points = 8;
    assertEquals(await messageAfterClick(rig, "Load"), "Loaded.");
    rig.frame();
    assertEquals([pointsOf(world), stateOf(rig)], [7, OPEN]);
    rig.mount(rig.game, <GameMenu saveSlot="two" />);
    assertStringIncludes(await messageAfterClick(rig, "Load"), "Nothing has been saved");
  }
  await using rig = new Rig([]);
  rig.mount(rig.game, <GameMenu saveSlot="one" />);
  rig.click("Pause");
  assertStringIncludes(await messageAfterClick(rig, "Load"), "Cannot load the save");
  assertEquals(pointsOf(rig.game.world), 0);
});
