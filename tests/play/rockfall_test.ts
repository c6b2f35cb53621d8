import { loadRapier } from "@basalt/physics";
import { assert } from "@std/assert";
import { rockfall } from "../../examples/rockfall/game.ts";
import { Standing } from "../../examples/rockfall/shared/standing.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import {
  assertChanged,
  hold,
  picture,
  reaches,
  replayed,
  takeRecording,
  withExample,
} from "./fixtures.ts";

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
