/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { GameMenu } from "@basalt/ui";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { IDBFactory } from "fake-indexeddb";
import { createStore, get, set } from "idb-keyval";
import { boot, installCamera, pointsOf, Score } from "./fixtures.ts";
import { Rig } from "./rig.ts";

Object.assign(globalThis, { indexedDB: new IDBFactory() });
const store = createStore("keyval-store", "keyval");

/** Waits until the page shows some text. */
async function shows(rig: Rig, text: string): Promise<void> {
  for (let tries = 0; tries < 2000 && !rig.text.includes(text); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  assertStringIncludes(rig.text, text);
}

/** Stores a game with the given points, as the menu does. */
async function storeSave(slot: string, points: number): Promise<Uint8Array> {
  using game = boot(installCamera);
  game.world.resource(Score).points = points;
  game.step(3);
  await set(`basalt save ${slot}`, game.save(), store);
  return game.save();
}

Deno.test("a damaged save is offered, says what is wrong, and is left as it is", async () => {
  await set("basalt save damaged", new Uint8Array([1, 2, 3]), store);
  await using rig = new Rig([]);
  rig.mount(rig.game, <GameMenu saveSlot="damaged" />);
  await shows(rig, "Welcome back");
  assertEquals(rig.game.world.clock.paused, true);
  rig.click("Continue");
  await shows(rig, "Cannot load the save");
  rig.click("New game");
  assertEquals([rig.texts("h2"), rig.game.world.clock.paused], [[], false]);
  assertEquals(await get("basalt save damaged", store), new Uint8Array([1, 2, 3]));
});

Deno.test("Save asks when another tab has saved since, or the game has restarted", async () => {
  await storeSave("shared", 5);
  await using rig = new Rig([]);
  const menu = <GameMenu saveSlot="shared" />;
  rig.mount(rig.game, menu);
  await shows(rig, "Welcome back");
  rig.click("Continue");
  await shows(rig, "Pause");
  assertEquals(pointsOf(rig.game.world), 5);

  const other = await storeSave("shared", 6);
  rig.click("Pause");
  rig.click("Save");
  await shows(rig, "Replace the save?");
  assertEquals(await get("basalt save shared", store), other);
  rig.click("Replace");
  await shows(rig, "Saved.");
  assertEquals(await get("basalt save shared", store), rig.game.save());

  // Restart as a result dialog's button does, while no menu is mounted.
  rig.mount(rig.game, null);
  rig.game.restart();
  rig.mount(rig.game, menu);
  rig.click("Pause");
  rig.click("Save");
  await shows(rig, "Replace the save?");
});

Deno.test("a game that took over another's state goes on with its save, and is offered nothing", async () => {
  await using rig = new Rig([]);
  rig.mount(rig.game, <GameMenu saveSlot="edited" />);
  rig.step();
  rig.click("Pause");
  rig.click("Save");
  await shows(rig, "Saved.");

  using edited = boot(installCamera);
  edited.load(rig.game.save());
  edited.resume();
  edited.step();
  rig.mount(edited, <GameMenu key="again" saveSlot="edited" />);
  await get("anything", store);
  rig.click("Pause");
  rig.click("Save");
  await shows(rig, "Saved.");
});
