import { assert, assertEquals } from "@std/assert";
import type { Locator } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { drawOnRequest, holdClock } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { pass } from "../play/fixtures.ts";
import { Folder, PAGE, ROOT, startServer } from "./harness.ts";

const SIZES = [{ width: 568, height: 280 }, { width: 320, height: 568 }];

const GAME = {
  "index.html": `${PAGE}<meta name="viewport" content="width=device-width, initial-scale=1">`,
  "deno.json": JSON.stringify({ links: [ROOT] }),
  "play.ts": `import { openDevice } from "@basalt/backend";
    import { actions, Name, Schedules } from "@basalt/core";
    import { dress, installRender, Viewer } from "@basalt/render";
    import { Camera, Renderable, Transform } from "@basalt/scene";
    import { bind, playPage } from "@basalt/ui";
    const Action = actions("Action", ["poke"]);
    class Crate { age = 0; pokes = 0; }
    function setUp(world) {
      world.spawn([new Name("crate"), new Crate(), Transform]);
      world.spawn([Transform({ z: 5 }), Camera]);
    }
    function grow(world) {
      world.query(Crate).each((_, crate) => {
        crate.age++;
        if (world.buttons(Action).justPressed("poke")) crate.pokes++;
      });
    }
    const rules = (game) =>
      game.register({ Crate }).addSystem(Schedules.startup, setUp).addSystem(Schedules.fixedUpdate, grow);
    const look = dress(Crate, (_world, _entity, _crate, attach) => attach([Renderable.from({ mesh: "box" })]));
    globalThis.playing = await playPage({
      features: [installRender(), rules, look],
      open: openDevice,
      viewer: Viewer,
      input: [bind(Action, { buttons: { poke: ["MouseLeft", "Touch"] } })],
    });`,
};

/** Whether all of an element is on the screen, with nothing over its middle. */
function isInView(element: Locator): Promise<boolean> {
  return element.evaluate((element) => {
    const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
    return x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight &&
      element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

testWith([CHROMIUM], "time travel in the inspector, on a phone", async (test) => {
  using folder = new Folder(GAME);
  await using server = await startServer(folder, []);
  await using browser = await launch("no adapter", 0.5);
  const url = `${server.url}#inspector`;
  await using tab = await browser.openPhone(url, SIZES[1], holdClock, drawOnRequest);
  const { page } = tab;
  page.setDefaultTimeout(60_000);
  await page.waitForFunction("globalThis.playing");
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const reaches = (tick: number) => page.getByText(`Tick ${tick}`, { exact: true }).waitFor();
  const scrubber = page.getByRole("slider", { name: "Timeline" });
  const plot = page.getByRole("img", { name: "Plot of Crate.age" });
  await pass(page, 2);

  await test.step("a tap in the picture selects the crate, and does not poke it", async () => {
    const tabs = (await page.getByRole("tablist").boundingBox())!;
    await button("Fold").tap();
    // The tabs unfold under the finger, and must not receive its click.
    await page.touchscreen.tap(160, tabs.y + tabs.height / 2);
    await page.getByRole("heading", { name: "crate" }).waitFor();
    await pass(page, 0.5);
    await button("pokes: 0").waitFor();
  });

  const lastTick = await page.evaluate<number>("playing.game.world.tick");

  await test.step("a finger and the keys move the scrubber", async () => {
    const { x, y, width, height } = (await scrubber.boundingBox())!;
    const session = await page.context().newCDPSession(page);
    for (const [index, fraction] of [0.97, 0.7, 0.3, 0].entries()) {
      await session.send("Input.dispatchTouchEvent", {
        type: index === 0 ? "touchStart" : "touchMove",
        touchPoints: [{ x: x + width * fraction, y: y + height / 2 }],
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await reaches(0);
    await button("Resume").waitFor();
    await scrubber.press("End");
    await reaches(lastTick);
    for (let count = 0; count < 3; count++) await scrubber.press("ArrowLeft");
    await reaches(lastTick - 3);
  });

  await test.step("a field's tools all fit on a small screen", async () => {
    await button(/^age: /).tap();
    await button("Why?").tap();
    await page.getByText(`grow changed it at tick ${lastTick - 3}`).waitFor();
    await button("Plot").tap();
    await page.getByText(`min 0, max ${lastTick}`, { exact: true }).waitFor();
    for (const size of SIZES) {
      await page.setViewportSize(size);
      const buttons = ["Back", "Step", "Close", "Set", "Why?", /^Go to/].map(button);
      for (const control of [...buttons, scrubber, plot]) {
        assert(await isInView(control), `${control} is hidden at ${size.width}`);
      }
    }
  });

  await test.step("a tap on the plot seeks, and an edit there starts a new future", async () => {
    const { width } = (await plot.boundingBox())!;
    await plot.tap({ position: { x: width / 2, y: 10 } });
    await page.waitForFunction(`Math.abs(playing.game.world.tick - ${lastTick / 2}) < 2`);
    const editor = page.getByRole("textbox", { name: "Crate.age" });
    await editor.fill("1000");
    await editor.press("Enter");
    await button("Step").tap();
    await page.getByText("min 0, max 1001", { exact: true }).waitFor();
  });

  await test.step("a recording opens by a drop or the button, and the game comes back", async () => {
    const digest = await page.evaluate("playing.game.digest()");
    const bytes = await page.evaluate<number[]>("[...playing.game.timeline.recording({ to: 30 })]");
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["hello"], "notes.txt"));
      return transfer;
    });
    await page.dispatchEvent("canvas", "drop", { dataTransfer });
    await page.getByRole("alert").filter({ hasText: "notes.txt was not opened" }).waitFor();
    assertEquals(await page.evaluate("playing.game.digest()"), digest);

    Deno.writeFileSync(folder.path("bug.basalt"), Uint8Array.from(bytes));
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Open…").tap()]);
    await chooser.setFiles(folder.path("bug.basalt"));
    await page.getByText("Viewing bug.basalt").waitFor();
    await reaches(0);
    await page.evaluate(() => dispatchEvent(new Event("pagehide")));
    assertEquals(await page.evaluate("playing.game.digest()"), digest);
  });
  assertEquals(tab.errors, []);
});
