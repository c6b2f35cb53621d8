/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Game, GameBuilder } from "@basalt/core";
import { Volumes } from "@basalt/scene";
import { GameMenu } from "@basalt/ui";
import { assertEquals } from "@std/assert";
import { boot } from "./fixtures.ts";
import { define, type Page } from "./page.ts";
import { Rig } from "./rig.ts";

const KEY = "basalt volumes /gems/";

function installVolumes(game: GameBuilder): void {
  game.world.insert(new Volumes({ music: 0.5 }));
}

function visit(stored?: string): Rig {
  const rig = new Rig([], installVolumes);
  define(rig.window, { location: { pathname: "/gems/index.html" } });
  if (stored !== undefined) rig.window.localStorage.setItem(KEY, stored);
  return rig;
}

function levelsOf(game: Game): number[] {
  const volumes = game.world.resource(Volumes);
  return [volumes.master, volumes.effects, volumes.music, volumes.interface];
}

const slidersOf = (page: Page) => [...page.root.querySelectorAll("input")];

function slide(page: Page, index: number, percent: number): void {
  slidersOf(page)[index].value = `${percent}`;
  page.fire(slidersOf(page)[index], "input");
}

Deno.test("a game without Volumes has no sliders", async () => {
  await using rig = new Rig([]);
  rig.mount(rig.game, <GameMenu />);
  rig.click("Pause");
  assertEquals(slidersOf(rig), []);
});

Deno.test("each slider shows and sets its volume, and only those moved are stored", async () => {
  await using rig = visit();
  rig.mount(rig.game, <GameMenu />);
  rig.click("Pause");
  assertEquals(rig.texts("label"), ["Volume", "Effects", "Music", "Interface"]);
  assertEquals(slidersOf(rig).map(({ value }) => value), ["100", "100", "50", "100"]);
  slide(rig, 0, 80);
  slide(rig, 3, 0);
  assertEquals(levelsOf(rig.game), [0.8, 1, 0.5, 0]);
  assertEquals(rig.window.localStorage.getItem(KEY), '{"master":0.8,"interface":0}');
});

Deno.test("stored volumes apply before any frame or menu, and once for each restart", async () => {
  await using rig = visit('{"master":0.25,"effects":0}');
  rig.mount(rig.game, <p>Title</p>);
  assertEquals(levelsOf(rig.game), [0.25, 0, 0.5, 1]);

  rig.game.world.resource(Volumes).master = 0.1;
  rig.do(() => rig.game.restore(rig.game.snapshot()));
  assertEquals(levelsOf(rig.game), [0.1, 0, 0.5, 1]);
  rig.do(() => rig.game.restart());
  assertEquals(levelsOf(rig.game), [0.25, 0, 0.5, 1]);
});

Deno.test("what is damaged in storage is ignored", async () => {
  const cases = {
    "{": [1, 1, 0.5, 1],
    "null": [1, 1, 0.5, 1],
    "[0, 0]": [1, 1, 0.5, 1],
    '{"master":2,"effects":0.3,"music":"0","interface":null,"other":0}': [1, 0.3, 0.5, 1],
  };
  for (const [stored, levels] of Object.entries(cases)) {
    await using rig = visit(stored);
    rig.mount(rig.game, <GameMenu />);
    assertEquals(levelsOf(rig.game), levels, stored);
  }
});

Deno.test("with storage blocked, a choice outlasts a restart and a new game", async () => {
  await using rig = visit();
  define(rig.window, {
    get localStorage(): never {
      throw new DOMException("Access is denied", "SecurityError");
    },
  });
  rig.mount(rig.game, <GameMenu />);
  rig.click("Pause");
  slide(rig, 2, 20);
  rig.click("Restart");
  assertEquals(levelsOf(rig.game), [1, 1, 0.2, 1]);

  using next = boot(installVolumes);
  rig.mount(next, <GameMenu />);
  assertEquals(levelsOf(next), [1, 1, 0.2, 1]);
  assertEquals(rig.errors, []);
});
