import { assert, assertEquals } from "@std/assert";
import { arena } from "../../examples/arena/game.ts";
import { Progress } from "../../examples/arena/shared.ts";
import { parts } from "../arena/fixtures.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import {
  assertChanged,
  click,
  hold,
  pass,
  picture,
  reaches,
  readIt,
  replayed,
  takeRecording,
  withExample,
} from "./fixtures.ts";
import { assertFits, withPhones } from "./phone.ts";
import { RapidHands } from "./rapid_hands.ts";

testWith(
  [CHROMIUM],
  "the arena is fought with keys and the mouse to a shop that no strike skips, and replays under Deno",
  () =>
    withExample("arena", async (page) => {
      const before = await picture(page);
      const shop = page.getByRole("dialog", { name: "Skills" });
      await hold(page, "KeyW", 0.3);
      await hold(page, "Space");
      await reaches(page, "Wave", /^1/);
      await page.mouse.click(320, 150, { button: "right" });
      const hands = await RapidHands.on(page);
      // Where "Next wave" is about to be.
      const strike = () => hands.click(320, 255);
      for (let strikes = 0; strikes < 80 && !await shop.isVisible(); strikes++) {
        await strike();
        await pass(page, 0.4);
      }
      await strike();
      await strike();
      await pass(page, 0.1);
      const next = (await page.getByRole("button", { name: "Next wave" }).boundingBox())!;
      assert(next.y < 255 && 255 < next.y + next.height, "the strikes miss the button");
      assertChanged(before, await picture(page), 0.05);
      await readIt(page);
      await click(page, /^Might/);
      await reaches(page, "Gold", /^6$/);
      await click(page, "Next wave");
      await reaches(page, "Wave", /^2/);

      using game = replayed(await takeRecording(page), arena(parts));
      assertEquals([...game.world.resource(Progress).ranks], [["Might", 1]]);
    }),
);

testWith(
  [CHROMIUM],
  "the arena is fought on a phone, and a skill is bought",
  () =>
    withPhones("arena", async (page, fingers) => {
      const button = (name: string | RegExp) => page.getByRole("button", { name });
      await fingers.steer(0, -1, 0.3);
      await fingers.tap(button("Roll"));
      await reaches(page, "Wave", /^1/);
      await assertFits(page);
      await fingers.tap(button("Lock"));
      for (let strikes = 0; strikes < 80 && !await button("Next wave").isVisible(); strikes++) {
        await fingers.tap(button("Strike"));
        await pass(page, 0.4);
      }
      await assertFits(page);
      await readIt(page);
      await fingers.tap(button(/^Might/));
      await reaches(page, "Gold", /^6$/);
      await fingers.tap(button("Next wave"));
      await reaches(page, "Wave", /^2/);
    }),
);
