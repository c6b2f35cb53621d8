import { assertEquals } from "@std/assert";
import { BINDING } from "../../examples/sandbox/page/hud.tsx";
import { Action } from "../../examples/sandbox/shared.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { playByTouch } from "../sandbox/touch_run.ts";
import { assertChanged, picture, until } from "./fixtures.ts";
import { assertFits, withPhones } from "./phone.ts";

Deno.test("every action of the sandbox has a touch control", () => {
  const byTouch = BINDING.links.filter(({ source }) => /^(Screen:|Stick|Drag)/.test(source));
  assertEquals(new Set(byTouch.map(({ action }) => action)), new Set(Action.names));
});

testWith(
  [CHROMIUM],
  "the sandbox plays by touch, upright and sideways",
  () =>
    withPhones("sandbox", async (page, fingers) => {
      const before = await picture(page);
      await fingers.steer(0, 1, 0.4);
      assertChanged(before, await picture(page), 0.05);
      await playByTouch(page, fingers, until);
      await fingers.tap(page.getByRole("button", { name: "Pause" }));
      await page.getByRole("button", { name: "Join a server" }).waitFor();
      await assertFits(page);
    }),
);
