/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { Game, type World } from "@basalt/core";
import { bind, play, type PlayOptions, useWorld } from "@basalt/ui";
import {
  assert,
  assertEquals,
  assertFalse,
  assertRejects,
  assertStrictEquals,
  assertStringIncludes,
} from "@std/assert";
import { downloadBy } from "./downloads.ts";
import { Action, boot, eachStep, pointsOf, Score } from "./fixtures.ts";
import { Page } from "./page.ts";

class Device {
  drawn: Game | undefined;
  size = "";
  disposals = 0;
  constructor(readonly canvas: HTMLCanvasElement) {}
  dispose(): void {
    this.disposals++;
  }
}

const Points = () => <output>{useWorld(pointsOf)}</output>;

function start(page: Page, game: Game, options: Partial<PlayOptions<Device>> = {}) {
  return play<Device>({
    game,
    root: page.root,
    open: ({ canvas }) => Promise.resolve(new Device(canvas)),
    view: (game, device) => ({
      draw: () => device.drawn = game,
      resize: (width, height) => device.size = `${width}x${height}`,
    }),
    hud: <Points />,
    input: [bind(Action, { buttons: { jump: ["Space"] } })],
    ...options,
  });
}

/**
 * A game in which a jump scores the given points. Each value stands for one version of a system.
 */
function jumpsWorth(points: number | Error): Game {
  return boot(eachStep(function scoreJumps(world: World) {
    if (!world.buttons(Action).justPressed("jump")) return;
    if (points instanceof Error) throw points;
    world.resource(Score).points += points;
  }));
}

/** Taps Space, and returns the points that the HUD then shows. */
function jump(page: Page): string {
  page.keyDown("Space");
  page.keyUp("Space");
  page.animate(2);
  return page.find("output").textContent;
}

function fail(): never {
  throw new Error("<b>broken</b>");
}

Deno.test("play runs a game with its picture, input, HUD and inspector, until stop", async () => {
  await using page = new Page();
  const game = jumpsWorth(1);
  const playing = await start(page, game);
  const { device } = playing;
  assertEquals([jump(page), device.size], ["1", "800x400"]);
  assertStrictEquals(device.drawn, game);
  assertStrictEquals(device.canvas, page.find("canvas"));
  page.keyDown("Backquote");
  assertStringIncludes(page.text, "Tick 1");
  await playing.stop();
  await playing.stop();
  assertEquals([page.root.innerHTML, page.waitingFrames, game.disposed, device.disposals], [
    "",
    0,
    true,
    1,
  ]);
  assertFalse(page.keyDown("Space").defaultPrevented);
  await start(page, jumpsWorth(5), { inspector: false });
  page.keyDown("Backquote");
  assertEquals([jump(page), page.texts("aside"), page.errors], ["5", [], []]);
});

Deno.test("a second call carries the state into the new rules, and keeps the device", async () => {
  await using page = new Page();
  const first = jumpsWorth(1);
  const second = jumpsWorth(100);
  const playing = await start(page, first);
  const { device } = playing;
  jump(page);
  page.keyDown("Backquote");
  await start(page, second, { open: fail });
  assertEquals([jump(page), page.texts("span")], ["101", ["Tick 2"]]);
  assertEquals(
    [first.disposed, device.disposals, page.texts("canvas").length, page.waitingFrames],
    [true, 0, 1, 1],
  );
  assertStrictEquals(playing.game, second);
  assertStrictEquals(device.drawn, second);
  assertEquals([page.errors, page.document.querySelectorAll("style").length], [[], 1]);
});

Deno.test("an action that the new version does not bind is not left held", async () => {
  await using page = new Page();
  await start(page, jumpsWorth(1));
  page.keyDown("Space");
  page.animate(2);
  const { game } = await start(page, jumpsWorth(1), { input: [] });
  page.animate(2);
  assertEquals(game.world.input(Action).capture(), {});
});

Deno.test("state that does not fit leaves the old game playing, and offers to start afresh", async () => {
  await using page = new Page();
  const [first, superseded, incompatible] = [jumpsWorth(1), Game.boot(), Game.boot()];
  const playing = await start(page, first);
  await start(page, superseded, { hud: "new" });
  await start(page, incompatible, { hud: "new" });
  assertStringIncludes(page.text, "Cannot carry the game's state over");
  assertEquals([jump(page), superseded.disposed], ["1", true]);
  page.click("Start afresh");
  assertStrictEquals(playing.game, incompatible);
  assertEquals([page.text, first.disposed, incompatible.disposed], ["new", true, false]);
});

Deno.test("an error in a system shows as text, and Restart or a mended version plays on", async () => {
  await using page = new Page();
  const { game } = await start(page, jumpsWorth(new Error("<b>broken</b>")));
  jump(page);
  const message = page.find("[role=alert] strong").textContent;
  assertStringIncludes(message, "scoreJumps");
  assertStringIncludes(message, "<b>broken</b>");
  assertEquals([page.texts("b"), page.waitingFrames, page.errors.length], [[], 0, 1]);
  page.click("Restart");
  assertEquals([page.texts("[role=alert]"), game.world.tick, page.waitingFrames], [[], 0, 1]);
  game.world.resource(Score).points = 40;
  jump(page);
  await start(page, jumpsWorth(2));
  assertEquals([jump(page), page.texts("[role=alert]")], ["42", []]);
});

Deno.test("a Restart that fails says why", async () => {
  await using page = new Page();
  let boots = 0;
  await start(
    page,
    boot(eachStep(fail), () => {
      if (boots++ > 0) throw new Error("no second boot");
    }),
    { hud: undefined },
  );
  page.animate(2);
  page.click("Restart");
  assertStringIncludes(page.text, "no second boot");
});

Deno.test("an error in the HUD shows while the game plays on, and can be tried again", async () => {
  await using page = new Page();
  const Fragile = () => (
    <output>{useWorld((world) => pointsOf(world) === 1 ? fail() : pointsOf(world))}</output>
  );
  await start(page, jumpsWorth(1), { hud: <Fragile /> });
  for (let jumps = 0; jumps < 2; jumps++) {
    page.keyDown("Space");
    page.keyUp("Space");
    page.animate(2);
    assertStringIncludes(page.find("[role=alert]").textContent, "broken");
  }
  page.click("Try again");
  assertEquals(page.text, "2");
});

Deno.test("a device or a view that fails shows on the page, and the next call recovers", async () => {
  await using page = new Page();
  const game = jumpsWorth(1);
  for (const options of [{ open: fail }, { view: fail }]) {
    await assertRejects(() => start(page, game, options), Error, "broken");
    assertStringIncludes(page.find("[role=alert]").textContent, "broken");
  }
  await start(page, game);
  assertEquals([jump(page), page.texts("[role=alert]")], ["1", []]);
  using next = jumpsWorth(100);
  await assertRejects(() => start(page, next, { view: fail }), Error, "broken");
  assertEquals(jump(page), "2");
});

Deno.test("a stop that overtakes a second call leaves nothing running", async () => {
  await using page = new Page();
  const playing = await start(page, jumpsWorth(1));
  const late = jumpsWorth(2);
  await Promise.all([start(page, late), playing.stop()]);
  assertEquals([page.root.innerHTML, page.waitingFrames, late.disposed, page.errors], [
    "",
    0,
    true,
    [],
  ]);
});

Deno.test("record keeps all that was played since the last restart", async () => {
  await using page = new Page();
  const { game } = await start(page, jumpsWorth(1), { record: true });
  jump(page);
  page.keyDown("Space");
  page.do(() => game.restart());
  page.animate(3);
  page.keyUp("Space");
  // The same game again, as when only its HUD is changed.
  await start(page, game, { record: true });
  assertEquals(jump(page), "1");
  page.keyDown("Backquote");
  const { bytes } = await downloadBy(page, "Download recording");
  using replaying = jumpsWorth(1);
  const replay = replaying.replay(bytes, { untilTick: 0 });
  assertEquals(replaying.world.tick, 0);
  while (replay.next());
  assertEquals([replay.divergence, replaying.digest()], [undefined, game.digest()]);
});

Deno.test("bad options leave the page alone, and no page is explained", async () => {
  using game = boot();
  {
    await using page = new Page();
    const cases: [options: object, message: string][] = [
      [{ game: undefined }, "game must be a Game"],
      [{ open: undefined }, "open must be a function"],
      [{ root: null }, "root must be an element"],
      [{ input: [{}] }, "a list of what bind() gives"],
      [{ ui: "" }, 'there is no option "ui"'],
    ];
    for (const [options, message] of cases) {
      await assertRejects(() => start(page, game, options), Error, message);
    }
    assertEquals(page.root.innerHTML, "");
  }
  assert(!("document" in globalThis));
  await assertRejects(() => play({ game, open: fail, view: fail }), Error, "there is no page");
});
