/** Follows docs/first_game.md as its reader does. */
import { assertPicture } from "@basalt/backend/testing";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { join } from "node:path";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { deno, dev, Folder, ROOT, startServer, succeeding } from "../dev/harness.ts";
import { filesOf } from "./markdown.ts";

const PAGE = Deno.readTextFileSync(join(ROOT, "docs/first_game.md"));

async function follow(folder: Folder): Promise<void> {
  await dev(folder, "new", ".");
  const files = Object.entries(filesOf(PAGE));
  assertEquals(files.length, PAGE.match(/^```tsx?\b/gm)?.length, "a block has no file's name");
  for (const [name, code] of files) folder.write(name, code);
}

Deno.test("the first game type-checks, passes its tests and draws the page's picture", async () => {
  using folder = new Folder();
  await follow(folder);
  await succeeding(deno(folder.root, "check"));
  const { out } = await succeeding(deno(folder.root, "task", "test", "--no-check"));
  assertStringIncludes(out, "3 passed | 0 failed");

  const played = await succeeding(deno(folder.root, "task", "headless"));
  assertStringIncludes(played.out, "Hurdles, seed 1, 3600 ticks");
  await succeeding(deno(folder.root, "task", "headless", "--explore", "--seeds", "2"));

  await succeeding(deno(folder.root, "run", "--allow-write=hurdles.png", "picture.ts"));
  const { width, height, data } = decode(Deno.readFileSync(folder.path("hurdles.png")));
  const pixels = { width, height, data: new Uint8Array(data) };
  await assertPicture(pixels, join(ROOT, "docs/pictures/first_game.png"));
});

testWith([CHROMIUM], "the first game is lost, restarted and played with Space", async (test) => {
  using folder = new Folder();
  await follow(folder);
  // Jumps that outlast a hurdle, so that scoring needs no timing.
  folder.edit("rules.ts", "GRAVITY = 22", "GRAVITY = 0.01");
  await using server = await startServer(folder, []);
  await using browser = await launch("no adapter", 0.25);
  await using tab = await browser.open(server.url);
  const { page } = tab;
  await page.getByText("You cleared 0").waitFor();
  const result = page.getByText("You cleared");
  const scored = page.getByText(/^Score [1-9]/);
  // On a busy machine the hurdle may come before the key.
  for (let tries = 0; !await scored.isVisible(); tries++) {
    assert(tries < 3, "Space never cleared a hurdle");
    await page.getByRole("button", { name: "Play again" }).click();
    await result.waitFor({ state: "hidden" });
    await page.keyboard.press("Space");
    await scored.or(result).first().waitFor();
  }

  await test.step("edits to the track and the camera show", async () => {
    folder.edit("looks.ts", "x: -3, y: 3.5, z: 7, lookAt: [2, 1, 0]", "y: 2, lookAt: [0, 0, -0.1]");
    folder.edit("looks.ts", "0x6cb85c", "0x0000ff");
    // From straight above, the track fills the picture's bottom corner.
    const clip = { x: 600, y: 300, width: 4, height: 4 };
    for (let tries = 0;; tries++) {
      const [red, green, blue] = decode(await page.screenshot({ clip })).data;
      if (blue > 40 && red + green < blue / 2) break;
      assert(tries < 200, `the corner is ${[red, green, blue]}`);
    }
  });
  assertEquals(tab.errors, []);
});
