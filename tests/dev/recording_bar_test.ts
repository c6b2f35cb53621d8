import { assert } from "@std/assert";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { openEditedGame } from "./edited_game.ts";

const SIZES = [[568, 280], [320, 568]].map(([width, height]) => ({ width, height }));

testWith([CHROMIUM], "the recording bar leaves the score and Pause clear on a phone", async () => {
  await using game = await openEditedGame();
  const { page } = game;
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await page.keyboard.press("Backquote");
  await button("Record").dispatchEvent("click");
  await button("Close").dispatchEvent("click");
  game.edit(["looks.ts", '"sphere"', '"box"']);
  await page.getByText("An edit ended the recording.").waitFor();
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const bar = (await page.locator(".basalt-recording-bar").boundingBox())!;
    for (const widget of [page.locator(".score"), button("Pause")]) {
      const { y, height } = (await widget.boundingBox())!;
      assert(y + height <= bar.y, `the bar covers ${widget} at a width of ${size.width}`);
    }
  }
});
