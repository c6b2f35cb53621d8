import { Game } from "@basalt/core";
import { currentView, View } from "@basalt/scene";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
import { towerDefense } from "../../examples/tower_defense/game.ts";
import { presentation } from "../../examples/tower_defense/presentation/presentation.ts";
import { Standing } from "../../examples/tower_defense/shared/standing.ts";
import { startProgram } from "../browser/program.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { EXAMPLE, shippedLevel } from "../tower_defense/fixtures.ts";
import {
  assertChanged,
  click,
  picture,
  reaches,
  replayed,
  takeRecording,
  until,
  withExample,
} from "./fixtures.ts";

const level = shippedLevel("meadow");

function pixelOf(spot: number): [number, number] {
  using game = Game.boot({ features: [...towerDefense(level), ...presentation()] });
  game.world.resource(View).aspect = 640 / 360;
  game.step();
  const { x, y } = currentView(game.world)!.worldToScreen(
    level.spots[spot].x,
    0,
    level.spots[spot].z,
  )!;
  return [640 * x, 360 * y];
}

testWith(
  [CHROMIUM],
  "tower defense is played with the mouse, and replays under Deno",
  () =>
    withExample("tower_defense", async (page) => {
      const [{ name, tiers }] = level.towers, before = await picture(page);
      const offer = page.getByRole("button", { name: new RegExp(`^${name}`, "i") });
      const upgrade = page.getByRole("button", { name: `Upgrade ${name}` });
      await page.mouse.click(...pixelOf(3));
      await until(offer);
      await offer.click();
      await reaches(page, "Gold", new RegExp(`^${level.gold - tiers[0].cost}$`));
      await until(upgrade);
      await page.mouse.click(...pixelOf(4));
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

      await page.keyboard.press("Escape");
      await click(page, "Restart");
      await reaches(page, "Gold", new RegExp(`^${level.gold}$`));
    }),
);
