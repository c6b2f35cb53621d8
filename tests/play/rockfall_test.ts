import { Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { assert, assertEquals } from "@std/assert";
import { rockfall } from "../../examples/rockfall/game.ts";
import { Standing } from "../../examples/rockfall/shared.ts";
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
  until,
  withExample,
} from "./fixtures.ts";
import { assertFits, withPhones } from "./phone.ts";
import { RapidHands } from "./rapid_hands.ts";

testWith(
  [CHROMIUM],
  "rockfall is played with keys and the mouse, and replays under Deno",
  () =>
    withExample("rockfall", async (page) => {
      const before = await picture(page);
      await hold(page, "KeyA", 0.2);
      await hold(page, "Space");
      await page.mouse.move(320, 150);
      await page.mouse.down();
      await reaches(page, "Score", /^[1-9]/);
      await page.mouse.up();
      assertChanged(before, await picture(page), 0.002);

      using game = replayed(await takeRecording(page), rockfall(await loadRapier()));
      assert(game.world.resource(Standing).score > 0);
    }),
);

testWith(
  [CHROMIUM],
  "rockfall is played on a phone, and pauses while a finger is on the stick",
  () =>
    withPhones("rockfall", async (page, fingers) => {
      const button = (name: string) => page.getByRole("button", { name });
      await assertFits(page);
      await fingers.steer(-1, 0, 0.2);
      await fingers.tap(button("Jump"));
      await fingers.down(1, button("Fire"));
      await reaches(page, "Score", /^[1-9]/);
      await fingers.up(1);

      await fingers.down(0, page.locator(".basalt-stick"));
      await fingers.tap(button("Pause"));
      await page.getByRole("dialog", { name: "Paused" }).waitFor();
      await readIt(page);
      await fingers.tap(button("Resume"));
      await button("Pause").waitFor();
      await fingers.up(0);
      await readIt(page);
      await fingers.tap(button("Pause"));
      await button("Resume").waitFor();
      await assertFits(page);
    }),
);

testWith(
  [CHROMIUM],
  "the next shot or jump does not dismiss rockfall's result",
  () =>
    withExample("rockfall", async (page) => {
      const hands = await RapidHands.on(page);
      // Where the button is about to be.
      const shoot = () => hands.click(320, 215);
      const again = page.getByRole("button", { name: "Play again" });
      for (let turn = 0; !await again.isVisible(); turn++) {
        assert(turn < 200, "the game never ended");
        await shoot();
        await hands.pressSpace();
        await pass(page, 1);
      }
      const { x, y, width, height } = (await again.boundingBox())!;
      assert(
        x < 320 && 320 < x + width && y < 215 && 215 < y + height,
        "the shots miss the button",
      );
      await shoot();
      await hands.pressSpace();
      await shoot();
      await pass(page, 0.1);
      assert(await again.isVisible());

      await readIt(page);
      await page.keyboard.press("Space");
      await until(page.getByRole("button", { name: "Pause" }));
    }),
);

for (const [query, isSameGame] of [["", false], ["?seed=4", true]] as const) {
  const name = `Play again ${isSameGame ? "keeps the page's seed" : "takes a new seed"}`;
  testWith([CHROMIUM], name, () =>
    withExample("rockfall", async (page) => {
      using game = Game.boot({ features: rockfall(await loadRapier()) });
      async function digestAtStart() {
        game.replay(Deno.readFileSync((await takeRecording(page)).path), { untilTick: 0 });
        assertEquals(game.world.tick, 0);
        return game.digest();
      }
      const first = await digestAtStart();
      const again = page.getByRole("button", { name: "Play again" });
      for (let turn = 0; !await again.isVisible(); turn++) {
        assert(turn < 40, "the game never ended");
        await pass(page, 5);
      }
      await click(page, "Play again");
      await until(page.getByRole("button", { name: "Pause" }));
      assertEquals(await digestAtStart() === first, isSameGame);
    }, query));
}
