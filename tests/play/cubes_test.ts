import { assertDeterministic } from "@basalt/core/testing";
import { assert } from "@std/assert";
import { installRules, Move, Round } from "../../examples/cubes/cubes.tsx";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import {
  assertChanged,
  click,
  hold,
  pass,
  picture,
  replayed,
  takeRecording,
  until,
  withExample,
} from "./fixtures.ts";
import { assertFits, withPhones } from "./phone.ts";

Deno.test("cubes is deterministic", () => {
  assertDeterministic({
    features: [installRules],
    input({ world }, tick) {
      world.axes(Move).setValue("x", tick % 200 < 100 ? 1 : -1);
      world.axes(Move).setValue("z", tick % 130 < 65 ? 1 : -1);
    },
  });
});

testWith(
  [CHROMIUM],
  "cubes is played with keys, and restarts",
  () =>
    withExample("cubes", async (page) => {
      const heading = page.getByRole("heading", { name: /^Score/ });
      const before = await picture(page);
      await page.keyboard.press("Backquote");
      await click(page, "Record");
      await page.keyboard.press("Backquote");
      // Sweeps the lawn, since the cubes fall anywhere.
      for (let turn = 0; /Score 0/.test(await heading.innerText()); turn++) {
        assert(turn < 16, "no cube was caught");
        await hold(page, turn % 2 ? "KeyA" : "KeyD", 1.6);
        await hold(page, turn < 4 || turn >= 12 ? "KeyW" : "KeyS", 0.17);
      }
      assertChanged(before, await picture(page), 0.001);
      using game = replayed(await takeRecording(page), [installRules]);
      assert(game.world.resource(Round).score > 0);

      await page.keyboard.press("Escape");
      await click(page, "Restart");
      await heading.filter({ hasText: "Score 0 · 30 s" }).waitFor();
    }),
);

testWith(
  [CHROMIUM],
  "cubes is played on a phone to its ending, and again",
  () =>
    withPhones("cubes", async (page, fingers) => {
      await pass(page, 1);
      const before = await picture(page);
      await fingers.steer(1, 0, 0.5);
      assertChanged(before, await picture(page), 0.001);
      await assertFits(page);
      await until(page.getByRole("dialog", { name: /^Time is up/ }));
      await assertFits(page);
      await fingers.tap(page.getByRole("button", { name: "Play again" }));
      await until(page.getByRole("heading", { name: "Score 0 · 30 s" }));
    }),
);
