import { assertEquals } from "@std/assert";
import { arena } from "../../examples/arena/game.ts";
import { Progress } from "../../examples/arena/shared/progress.ts";
import { parts } from "../arena/fixtures.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import {
  assertChanged,
  click,
  hold,
  pass,
  picture,
  reaches,
  replayed,
  takeRecording,
  withExample,
} from "./fixtures.ts";

testWith(
  [CHROMIUM],
  "the arena is fought with keys and the mouse to its first break, and replays under Deno",
  () =>
    withExample("arena", async (page) => {
      const before = await picture(page), shop = page.getByRole("dialog", { name: "Skills" });
      await hold(page, "KeyW", 0.3);
      await hold(page, "Space");
      await reaches(page, "Wave", /^1/);
      await page.mouse.click(320, 150, { button: "right" });
      for (let strikes = 0; strikes < 80 && !await shop.isVisible(); strikes++) {
        await page.mouse.click(320, 20);
        await pass(page, 0.4);
      }
      assertChanged(before, await picture(page), 0.05);
      await click(page, /^Might/);
      await reaches(page, "Gold", /^6$/);
      await click(page, "Next wave");
      await reaches(page, "Wave", /^2/);

      using game = replayed(await takeRecording(page), arena(parts));
      assertEquals([...game.world.resource(Progress).ranks], [["Might", 1]]);
    }),
);
