/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Feature, Game } from "@basalt/core";
import { Autosave, GameMenu, Inspector } from "@basalt/ui";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { IDBFactory } from "fake-indexeddb";
import { createStore, get, set } from "idb-keyval";
import type { ComponentChildren } from "preact";
import { boot, eachStep, pointsOf, Score, Scored } from "./fixtures.ts";
import { define, Page } from "./page.ts";

Object.assign(globalThis, { indexedDB: new IDBFactory() });
const store = createStore("keyval-store", "keyval");
const keyOf = (slot: string) => `basalt autosave ${slot}`;

async function until(isSo: () => unknown): Promise<void> {
  for (let tries = 0; tries < 10_000 && !isSo(); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
  assert(isSo(), `it never came about that ${isSo}`);
}

/** Boots a game on the page, and waits until it plays or asks something. */
async function visit(page: Page, slot: string, hud?: ComponentChildren, ...features: Feature[]) {
  const game = boot(...features);
  page.mount(game, [<Autosave key="save" slot={slot} every={1} />, hud]);
  await until(() => !game.world.clock.paused || page.texts("h2").length > 0);
  return game;
}

function score(page: Page, game: Game, points: number): void {
  game.send(new Scored(points));
  page.run(game);
}

/** A read waits for the writes that began before it. */
async function savedPoints(slot: string): Promise<number | undefined> {
  await Promise.resolve();
  const bytes = await get<Uint8Array>(keyOf(slot), store);
  if (!bytes) return undefined;
  using game = boot();
  game.load(bytes);
  return pointsOf(game.world);
}

async function storePoints(slot: string, points: number): Promise<void> {
  using game = boot();
  game.world.resource(Score).points = points;
  game.step();
  await set(keyOf(slot), game.save(), store);
}

Deno.test("a game saves on a timer and when it is left, and the next visit continues", async () => {
  let digest: string;
  {
    await using page = new Page();
    using game = await visit(page, "farm");
    score(page, game, 1);
    assertEquals(await savedPoints("farm"), undefined);
    page.run(game, 61);
    assertEquals(await savedPoints("farm"), 1);
    score(page, game, 1);
    page.setHidden(true);
    assertEquals(await savedPoints("farm"), 2);
    score(page, game, 1);
    digest = game.digest();
    game.pause();
    page.fire(page.window, "pagehide");
    assertEquals(await savedPoints("farm"), 3);
  }
  await using page = new Page();
  using game = await visit(page, "farm");
  assertEquals([game.digest(), game.world.clock.paused, page.text], [digest, false, ""]);
});

Deno.test("a save that does not load is replaced only if the player says so", async () => {
  const damaged = new Uint8Array([1, 2, 3]);
  await set(keyOf("damaged"), damaged, store);
  for (const choice of ["Play without saving", "Replace it"]) {
    await using page = new Page();
    using game = await visit(page, "damaged");
    assertStringIncludes(page.text, "Cannot load the save");
    page.fire(page.window, "pagehide");
    assertEquals(await get(keyOf("damaged"), store), damaged);
    page.click(choice);
    score(page, game, 4);
    page.run(game, 61);
    assertEquals([page.text, pointsOf(game.world)], ["", 4]);
  }
  assertEquals(await savedPoints("damaged"), 4);
});

Deno.test("a tab stops saving once another has opened the game, and can take it back", async () => {
  await using page = new Page();
  using game = await visit(page, "tabs");
  score(page, game, 1);
  page.window.localStorage.setItem(keyOf("tabs"), "the other tab");
  await storePoints("tabs", 50);
  page.fire(page.window, "pagehide");
  assertEquals([await savedPoints("tabs"), game.world.clock.paused], [50, true]);
  page.click("Continue here");
  await until(() => !game.world.clock.paused);
  score(page, game, 1);
  page.fire(page.window, "blur");
  assertEquals(await savedPoints("tabs"), 51);
});

Deno.test("a code edit keeps the newer state, and goes on saving", async () => {
  await storePoints("edit", 5);
  await using page = new Page();
  using game = await visit(page, "edit");
  score(page, game, 1);
  using edited = boot();
  edited.load(game.save());
  page.mount(edited, null);
  page.mount(edited, <Autosave slot="edit" />);
  page.fire(page.window, "blur");
  assertEquals([await savedPoints("edit"), pointsOf(edited.world)], [6, 6]);
});

Deno.test("a step that threw is not saved", async () => {
  await storePoints("bug", 5);
  await using page = new Page();
  const bug = eachStep((world) => {
    world.resource(Score).points = -1;
    throw new Error("a bug");
  });
  using game = await visit(page, "bug", undefined, bug);
  assertThrows(() => game.frame(1 / 60));
  page.fire(page.window, "pagehide");
  assertEquals(await savedPoints("bug"), 5);
});

Deno.test("the player is warned when storage is refused, or the game cannot be saved", async () => {
  {
    await using page = new Page();
    define(page.window, {
      get localStorage() {
        throw new Error("Access is denied");
      },
    });
    using game = await visit(page, "denied");
    page.run(game, 61);
    await until(() => page.text === "Your game is not being saved. Access is denied");
  }
  await using page = new Page();
  using game = await visit(page, "unregistered");
  class Secret {}
  const entity = game.world.spawn([new Secret()]);
  page.run(game, 61);
  await until(() => /not being saved.*Secret/.test(page.text));
  game.world.despawn(entity);
  page.run(game, 61);
  await until(() => page.text === "");
});

Deno.test("the menu asks before a new game replaces the save", async () => {
  await storePoints("new", 5);
  await using page = new Page();
  using game = await visit(page, "new", <GameMenu />);
  page.click("Pause");
  page.click("New game");
  page.click("Cancel");
  assertEquals([await savedPoints("new"), pointsOf(game.world)], [5, 5]);
  page.click("New game");
  page.click("Replace it");
  assertEquals([await savedPoints("new"), game.world.clock.paused], [0, false]);
});

Deno.test("a recording that the inspector is viewing is never saved", async () => {
  using other = boot();
  const recorder = other.record();
  other.send(new Scored(70));
  other.step(200);
  const bytes = recorder.stop();
  const file = { name: "bug", size: 1, arrayBuffer: () => Promise.resolve(bytes.slice().buffer) };

  await using page = new Page();
  using game = await visit(page, "viewing", <Inspector />);
  score(page, game, 3);
  page.fire(page.root, "drop", { dataTransfer: { types: ["Files"], files: [file] } });
  await until(() => page.text.includes("Open it"));
  page.click("Open it");
  page.do(() => game.timeline!.seek(100));
  game.resume();
  page.run(game, 70);
  page.setHidden(true);
  assertEquals([await savedPoints("viewing"), pointsOf(game.world)], [3, 70]);
  page.click("Return to my game");
  score(page, game, 1);
  page.fire(page.window, "blur");
  assertEquals(await savedPoints("viewing"), 4);
});
