import { Game } from "@basalt/core";
import { currentView, View } from "@basalt/scene";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { towerDefense } from "../../examples/tower_defense/game.ts";
import { presentation } from "../../examples/tower_defense/presentation/presentation.ts";
import { Standing } from "../../examples/tower_defense/shared.ts";
import { startProgram } from "../browser/program.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { EXAMPLE, shippedLevel } from "../tower_defense/fixtures.ts";
import {
  assertChanged,
  click,
  pass,
  picture,
  reaches,
  readIt,
  replayed,
  takeRecording,
  until,
  withExample,
} from "./fixtures.ts";
import { assertFits, type Point, withPhones } from "./phone.ts";
import { RapidHands } from "./rapid_hands.ts";

const level = shippedLevel("meadow");

/** Where a spot is drawn, at some height above its pad. */
function pointOf(page: Page, spot: number, height = 0): Point {
  const size = page.viewportSize()!;
  using game = Game.boot({ features: [...towerDefense(level), ...presentation()] });
  game.world.resource(View).aspect = size.width / size.height;
  game.step();
  const { x, z } = level.spots[spot];
  const point = currentView(game.world)!.worldToScreen(x, height, z)!;
  return { x: size.width * point.x, y: size.height * point.y };
}

const clickAt = (page: Page, { x, y }: Point) => page.mouse.click(x, y);
const shopOf = (page: Page, spot: number) =>
  page.getByRole("dialog", { name: `Pad ${spot + 1}`, exact: true });
const hasGold = (page: Page, gold: number) => reaches(page, "Gold", new RegExp(`^${gold}$`));

testWith(
  [CHROMIUM],
  "tower defense is played with the mouse, and replays under Deno",
  () =>
    withExample("tower_defense", async (page) => {
      const [{ name, tiers }] = level.towers;
      const before = await picture(page);
      const offer = page.getByRole("button", { name: new RegExp(`^${name}`, "i") });
      const upgrade = page.getByRole("button", { name: `Upgrade ${name}` });
      await clickAt(page, pointOf(page, 3));
      await until(offer);
      await offer.click();
      await hasGold(page, level.gold - tiers[0].cost);
      await until(upgrade);
      await clickAt(page, pointOf(page, 4));
      await until(offer);
      await page.keyboard.press("Digit1");
      await until(upgrade);
      await reaches(page, "Wave", /^1\//);
      assertChanged(before, await picture(page), 0.002);

      const recording = await takeRecording(page);
      using game = replayed(recording, towerDefense(level));
      assertEquals(game.world.resource(Standing).wave, 1);
      const main = fileURLToPath(new URL("main.ts", EXAMPLE));
      await using cli = startProgram(["run", "-A", main, "--replay", recording.path]);
      assertEquals((await cli.process.status).code, 0, cli.output);
      await cli.end();
      assertStringIncludes(cli.output, game.digest());

      await click(page, "Pause");
      await click(page, "Restart");
      await hasGold(page, level.gold);
    }),
);

testWith(
  [CHROMIUM],
  "a double click buys one thing, a tower is selected by its top, and keys choose pads",
  () =>
    withExample("tower_defense", async (page) => {
      const [archer, mortar] = level.towers;
      const upgrade = page.getByRole("button", { name: /^Upgrade/ });
      await page.keyboard.press("KeyE");
      await until(shopOf(page, 0));
      await page.keyboard.press("KeyQ");
      await until(shopOf(page, level.spots.length - 1));
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Space");
      await hasGold(page, level.gold - mortar.tiers[0].cost);
      await page.keyboard.press("Escape");
      await until(page.getByText("Choose a stone pad"));

      await click(page, "Pause");
      await click(page, "Restart");
      await page.setViewportSize({ width: 1600, height: 900 });
      await pass(page, 0.1);
      await clickAt(page, pointOf(page, 3));
      await until(shopOf(page, 3));
      // The archer's offer overlaps the upgrade that takes its place only at its right edge.
      const offer = (await page.getByRole("button", { name: /^archer/i }).boundingBox())!;
      const edge = { x: offer.x + offer.width - 2, y: offer.y + offer.height / 2 };
      const hands = await RapidHands.on(page);
      await hands.click(edge.x, edge.y);
      await pass(page, 0.05);
      await hands.click(edge.x, edge.y);
      await pass(page, 0.1);
      assert((await upgrade.boundingBox())!.x < edge.x, "the second click misses the upgrade");
      await hasGold(page, level.gold - archer.tiers[0].cost);
      await readIt(page);
      await upgrade.click();
      await hasGold(page, level.gold - archer.tiers[0].cost - archer.tiers[1].cost);

      await page.keyboard.press("Escape");
      await until(page.getByText("Choose a stone pad"));
      const [top, reached] = [pointOf(page, 3, 2), pointOf(page, 3, 0.5)];
      assert(reached.y - top.y > 44, "the top is within reach of the pad");
      await clickAt(page, top);
      await until(shopOf(page, 3));
    }),
);

testWith(
  [CHROMIUM],
  "taps on the lowest pads buy nothing, even where the shop opens under the finger",
  async () => {
    const buttonAt = ({ x, y }: Point) =>
      document.elementFromPoint(x, y)!.closest("button") !== null;
    let tapsOnOffers = 0;
    await withPhones("tower_defense", async (page, fingers) => {
      for (const [spot] of [...level.spots.entries()].filter(([, { z }]) => z >= 6)) {
        const center = pointOf(page, spot);
        const pad = { x: center.x, y: center.y + 12 };
        await fingers.down(0, pad);
        await until(shopOf(page, spot));
        if (await page.evaluate(buttonAt, pad)) tapsOnOffers++;
        await fingers.up(0);
        await fingers.tap(pad);
        await readIt(page);
        await hasGold(page, level.gold);
        await page.keyboard.press("Escape");
        await until(page.getByText("Choose a stone pad"));
      }
    }, [{ width: 802, height: 293 }, { width: 802, height: 341 }]);
    assert(tapsOnOffers > 0, "the shop never opened under the finger");
  },
);

testWith(
  [CHROMIUM],
  "a new game does not show the old game's notice",
  () =>
    withExample("tower_defense", async (page) => {
      const notice = page.getByText("Wave 1 is coming");
      for (let turn = 0; !await notice.isVisible(); turn++) {
        assert(turn < 300, "no wave came");
        await pass(page, 0.1);
      }
      await click(page, "Pause");
      assert(await notice.isVisible());
      await click(page, "Restart");
      await pass(page, 0.05);
      assertEquals(await notice.count(), 0);
    }),
);

testWith(
  [CHROMIUM],
  "tower defense is played on a phone to its ending, and again",
  () =>
    withPhones("tower_defense", async (page, fingers) => {
      await assertFits(page);
      await pass(page, 0.1);
      await fingers.tap(pointOf(page, 2));
      await until(shopOf(page, 2));
      await until(page.getByText("Wave 1 is coming"));
      await assertFits(page);
      await fingers.tap(page.getByRole("button", { name: /^archer/i }));
      await until(page.getByRole("button", { name: /^Upgrade/ }));
      const again = page.getByRole("button", { name: "Play again" });
      for (let turn = 0; turn < 40 && !await again.isVisible(); turn++) await pass(page, 10);
      await assertFits(page);
      await fingers.tap(again);
      await hasGold(page, level.gold);
    }),
);
