/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { type Feature, type Game, tag } from "@basalt/core";
import { play, useWorld } from "@basalt/ui";
import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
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
  // The object URL is never revoked, so that no timer outlives the test.
  Object.assign(page.window, { setTimeout() {} });
  const { bytes } = await downloadBy(page, "Download recording");
  await playing.stop();

  using replayed = boot();
  assertEquals(replayed.replay(new Uint8Array(bytes)).divergence, undefined);
  assertEquals(replayed.digest(), digest);
});

/** Each call defines a new class, as each hot reload of a game's code does. */
function withBag({ isRegistered = false, atBoot = true } = {}) {
  class Bag {
    coins = 0;
  }
  const feature: Feature = (game) => {
    if (isRegistered) game.register({ Bag });
    if (atBoot) game.world.insert(new Bag());
  };
  return { game: boot(feature), Bag };
}

Deno.test("an unregistered class is reported by the edit that adds it, and keeps its state", async () => {
  await using page = new Page();
  const playing = await start(page, boot());
  const added = withBag();
  await start(page, added.game);
  assertStringIncludes(page.text, "Bag (a resource) cannot be captured: the class Bag is not");
  assertEquals(page.texts("pre"), []);
  added.game.world.resource(added.Bag).coins = 5;
  page.click("Dismiss");
  assertEquals(page.text, "");

  await start(page, withBag().game);
  assertStringIncludes(page.text, "the class Bag is not registered");
  const fixed = withBag({ isRegistered: true });
  await start(page, fixed.game);
  assertEquals([playing.game.world.resource(fixed.Bag).coins, page.text], [5, ""]);
  await playing.stop();
});

Deno.test("undoing the edit that added an unregistered class keeps the rest", async () => {
  await using page = new Page();
  const playing = await start(page, boot());
  playing.game.world.resource(Score).points = 3;
  await start(page, withBag().game);
  const undone = boot();
  await start(page, undone);
  assertEquals([undone.world.resource(Score).points, page.text], [3, ""]);
  await playing.stop();
});

Deno.test("state that an edit has no class for is dropped only on request", async () => {
  await using page = new Page();
  const { game, Bag } = withBag({ atBoot: false });
  const playing = await start(page, game);
  game.world.insert(new Bag());
  const next = boot();
  await start(page, next);
  assertStringIncludes(page.text, "Cannot carry the game's state over: the class Bag is not");
  game.world.resource(Score).points = 3;
  page.click("Continue without Bag");
  assertEquals([playing.game === next, next.world.resource(Score).points, page.text], [
    true,
    3,
    "",
  ]);
  await playing.stop();
});

Deno.test("a tag that was dropped is not asked about again, until the code defines it again", async () => {
  await using page = new Page();
  const CODE_RUN = Symbol.for("basalt.codeRun");
  let run = 0;
  function edit(tagName: string) {
    Reflect.set(globalThis, CODE_RUN, ++run);
    const type = tag(tagName);
    return start(page, boot((game) => void game.world.spawn([type])));
  }
  try {
    const playing = await edit("HotGem");
    const older = playing.game.save();
    await edit("HotJewel");
    page.click("Continue without HotGem");
    await edit("HotJewel");
    playing.game.load(older);
    const loaded = playing.game;
    await edit("HotJewel");
    assertEquals([page.text, loaded.disposed], ["", true]);

    playing.game.load(older);
    await edit("HotGem");
    await edit("HotJewel");
    assertEquals(page.texts("button"), ["Continue without HotGem", "Start afresh"]);
    await playing.stop();
  } finally {
    Reflect.deleteProperty(globalThis, CODE_RUN);
  }
});

Deno.test("an edit whose restore hook throws shows that error, and the old game plays on", async () => {
  await using page = new Page();
  const first = boot();
  const playing = await start(page, first);
  const broken: Feature = (game) =>
    game.onRestore(() => {
      throw new Error("no such mesh");
    });
  await start(page, boot(broken));
  assertEquals([page.texts("strong, button"), playing.game === first], [["no such mesh"], true]);
  first.world.resource(Score).points = 3;
  await start(page, boot());
  assertEquals([playing.game.world.resource(Score).points, page.text], [3, ""]);
  await playing.stop();
});

Deno.test("without the dev server, a game that never saves may leave a class unregistered", async () => {
  await using page = new Page();
  const playing = await start(page, withBag().game);
  page.animate(2);
  assertEquals([page.text, page.errors], ["", []]);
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
