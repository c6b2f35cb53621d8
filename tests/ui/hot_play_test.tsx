/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Feature, Game } from "@basalt/core";
import { play } from "@basalt/ui";
import { assertEquals, assertFalse, assertRejects, assertStringIncludes } from "@std/assert";
import { downloadBy } from "./downloads.ts";
import { boot } from "./fixtures.ts";
import { Page } from "./page.ts";

function start(page: Page, game: Game, hud?: unknown) {
  const view = () => ({ draw() {}, resize() {} });
  return play({ game, root: page.root, open: () => ({}), view, hud: hud as never });
}

Deno.test("a component given as the HUD is refused, where it would show nothing", async () => {
  await using page = new Page();
  using game = boot();
  await assertRejects(
    () => start(page, game, () => <p>Score</p>),
    Error,
    "hud must be an element, such as <Hud />",
  );
});

Deno.test("a recording can be downloaded after an edit has ended it", async () => {
  await using page = new Page();
  const playing = await start(page, boot());
  page.keyDown("Backquote");
  page.click("Record");
  page.animate(10);
  const digest = playing.game.digest();
  await start(page, boot());
  page.animate(3);
  // The address is left unrevoked, so that no timer outlives the test.
  Object.assign(page.window, { setTimeout() {} });
  const { bytes } = await downloadBy(page, "Download recording");
  await playing.stop();

  using replayed = boot();
  assertEquals(replayed.replay(new Uint8Array(bytes)).divergence, undefined);
  assertEquals(replayed.digest(), digest);
});

Deno.test("registering a class that was missed says to start afresh, which works", async () => {
  await using page = new Page();
  class Bag {}
  const withBag: Feature = (game) => void game.world.insert(new Bag());
  const playing = await start(page, boot(withBag));
  const mended = boot(withBag, (game) => game.register({ Bag }));
  await start(page, mended);
  assertStringIncludes(page.text, "the class Bag is not registered");
  assertStringIncludes(page.text, "start afresh after that edit");
  assertEquals(page.texts("pre"), []);
  page.click("Start afresh");
  assertFalse(mended.disposed);
  assertEquals([playing.game === mended, page.text], [true, ""]);
  await playing.stop();
});
