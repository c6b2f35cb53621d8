import { loadRapier } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { assert } from "@std/assert";
import { sandbox } from "../../examples/sandbox/game.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import {
  assertChanged,
  click,
  hold,
  picture,
  reaches,
  replayed,
  takeRecording,
  until,
  withExample,
} from "./fixtures.ts";

testWith(
  [CHROMIUM],
  "the sandbox walks, digs, builds, saves and loads",
  () =>
    withExample("sandbox", async (page) => {
      const before = await picture(page);
      const hint = page.getByText("Click to play");
      await page.mouse.click(320, 20);
      await hint.waitFor({ state: "hidden" });
      await hold(page, "KeyS", 0.3);
      await page.mouse.move(320, 300, { steps: 2 });
      await reaches(page, "Looking at", /\w/);
      await hold(page, "KeyE");
      await hold(page, "KeyE");
      await until(page.locator(".wood[aria-current=true]"));
      await page.mouse.down();
      await page.mouse.up();
      await reaches(page, "Edits", /^1$/);
      assertChanged(before, await picture(page), 0.2);
      await page.mouse.down({ button: "right" });
      await page.mouse.up({ button: "right" });
      await reaches(page, "Looking at", /^wood$/);

      using game = replayed(await takeRecording(page), sandbox({ rapier: await loadRapier() }));
      assert(game.world.resource(VoxelWorld).toJson().materials.includes("wood"));

      await click(page, "Pause");
      await click(page, "Save");
      await page.getByText("Saved.").waitFor();
      await click(page, "Restart");
      await reaches(page, "Edits", /^0$/);
      await click(page, "Pause");
      await click(page, "Load");
      await click(page, "Load anyway");
      await reaches(page, "Looking at", /^wood$/);
    }),
);
