import { assertEquals } from "@std/assert";
import type { Locator, Page } from "playwright-core";
import { frontier, loadPhysics } from "../../examples/frontier/game.ts";
import { Inventory } from "../../examples/frontier/items.ts";
import { launch } from "../browser/chromium.ts";
import { drawOnRequest, holdClock } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { click, figure, hold, playIn, readIt, replayed, serveExample } from "./fixtures.ts";
import { takeRecording, until, withExample } from "./fixtures.ts";
import { assertFits, Fingers, UPRIGHT } from "./phone.ts";

const QUERY = "?seed=1&distance=24";

const slot = (page: Page, name: string | RegExp) => page.locator(".hotbar").getByLabel(name);
const holding = (page: Page, label: string) => page.locator(".held").getByText(label);
/** What the ground at the start can give. */
const SOIL = /^(Dirt|Sand): /;

testWith(
  [CHROMIUM],
  "Frontier plays with a mouse, replays in Deno, and continues after a reload",
  () =>
    withExample("frontier", async (page) => {
      await until(page.getByText("Walk with WASD"));
      await page.mouse.click(400, 20);
      await page.getByText("Click to play").waitFor({ state: "hidden" });
      await hold(page, "KeyS", 0.2);
      await until(page.getByText("hold Left click to cut a log"));
      await page.mouse.move(400, 350, { steps: 2 });
      await page.mouse.down();
      await until(slot(page, SOIL));
      await page.mouse.up();
      await page.mouse.wheel(0, 100);
      await until(holding(page, "Torch"));
      await page.mouse.down({ button: "right" });
      await page.mouse.up({ button: "right" });
      await until(slot(page, "Torch: 5"));

      const features = frontier({ rapier: await loadPhysics() });
      using game = replayed(await takeRecording(page), features);
      assertEquals(game.world.single(Inventory).count("torch"), 5);

      // No timer is due, so only the save of a closing page can hold this.
      await page.keyboard.press("Digit3");
      await until(holding(page, "Apple"));
      await page.reload();
      await holding(page, "Apple").waitFor();
      await slot(page, "Torch: 5").waitFor();
      await slot(page, SOIL).first().waitFor();
      await click(page, "Pause");
      await click(page, "New game");
      await click(page, "Replace it");
      await until(slot(page, "Torch: 6"));
    }, QUERY),
);

testWith([CHROMIUM], "Frontier plays by touch, and fits small screens", async () => {
  await using server = serveExample("frontier");
  await using browser = await launch("no adapter", 0.5);
  const [url] = await server.says(/http:\/\/\S+/);
  await using tab = await browser.openPhone(url + QUERY, UPRIGHT, holdClock, drawOnRequest);
  await playIn(tab, async (page) => {
    const fingers = await Fingers.on(page);
    const button = (name: string) => page.getByRole("button", { name, exact: true });
    const tap = (target: Locator) => readIt(page).then(() => fingers.tap(target));
    await until(page.getByText("Walk with the stick"));
    await assertFits(page);
    await fingers.steer(0, 1, 0.2);
    await until(page.getByText("hold Hit to cut a log"));
    await fingers.down(1, { x: 160, y: 200 });
    await fingers.moveBy(1, 0, 120);
    await fingers.up(1);
    await fingers.down(1, button("Hit"));
    await until(slot(page, SOIL));
    await fingers.up(1);
    await tap(slot(page, "Torch: 6"));
    await until(holding(page, "Torch"));
    await fingers.tap(button("Use"));
    await until(slot(page, "Torch: 5"));

    await tap(button("Bag"));
    await figure(page, "Choose what to hold").waitFor();
    await assertFits(page);
    await tap(button("Close"));
    await button("Bag").waitFor();
  });
});
