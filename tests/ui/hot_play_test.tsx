/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Feature, Game } from "@basalt/core";
import { play, useWorld } from "@basalt/ui";
import { assertEquals, assertFalse, assertRejects, assertStringIncludes } from "@std/assert";
import { downloadBy } from "./downloads.ts";
import { boot, Score } from "./fixtures.ts";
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

Deno.test("a HUD that fails on an object as a child leaves nothing behind", async () => {
  await using page = new Page();
  const gamesRead = new Set<unknown>();
  const Label = () => <b>{useWorld((world) => gamesRead.add(world).size)}</b>;
  const Broken = () => (
    <>
      <p>
        {useWorld((world) => world.tick)} {new Score() as never} <Label />
      </p>
      <Label />
    </>
  );
  const playing = await start(page, boot(), <p>first</p>);
  await start(page, boot(), <Broken />);
  page.animate(4);
  assertEquals(page.texts("button"), ["Try again"]);
  await start(page, boot(), <p>mended</p>);
  page.animate(2);
  assertEquals([page.text, gamesRead.size], ["mended", 1]);
  await playing.stop();
});
