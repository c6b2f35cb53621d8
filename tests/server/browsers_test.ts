import { assertEquals } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { drawOnRequest } from "../browser/frames.ts";
import { startProgram } from "../browser/program.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertChanged, click, picture, shows } from "../play/fixtures.ts";
import { ROOT, startServer, tempFolder } from "./fixtures.ts";

const NAME = "<img src=x onerror=a()>";

testWith([CHROMIUM], "two pages see each other, and each other's edits", async () => {
  using folder = tempFolder();
  await using site = startProgram([
    "run",
    "-A",
    `${ROOT}render/dev/mod.ts`,
    "serve",
    `${ROOT}examples/sandbox`,
    "--port",
    "0",
  ]);
  await using server = await startServer(folder.path);
  await using browser = await launch("no adapter", 0.5);
  const [url] = await site.says(/http:\/\/\S+/);
  const join = async (name: string) => {
    const tab = await browser.open(
      `${url}?${new URLSearchParams({ server: server.url, name })}`,
      drawOnRequest,
    );
    tab.page.setDefaultTimeout(90_000);
    return tab;
  };
  await using first = await join("Ann");
  await using second = await join(NAME);
  const ann = first.page, bob = second.page;
  for (const page of [ann, bob]) await shows(page, "Players", /^2$/);
  assertEquals(await ann.locator(".name").textContent(), NAME);

  // Both stand on one block, so when Ann digs it Bob falls too.
  const before = await picture(bob);
  await ann.mouse.click(320, 5);
  await ann.getByText("Click to play").waitFor({ state: "hidden" });
  await ann.mouse.move(320, 720);
  await shows(ann, "Looking at", /^grass$/);
  await ann.mouse.down();
  await ann.mouse.up();
  await shows(bob, "Edits", /^1$/);
  assertChanged(before, await picture(bob), 0.05);

  await bob.mouse.click(320, 5);
  await bob.getByText("Click to play").waitFor({ state: "hidden" });
  await bob.mouse.move(320, 720);
  await shows(bob, "Looking at", /^dirt$/);
  await bob.mouse.down();
  await bob.mouse.up();
  await shows(ann, "Edits", /^2$/);

  await bob.evaluate(() => document.exitPointerLock());
  assertEquals([first.errors, second.errors], [[], []]);
  await click(bob, "Play alone");
  await second[Symbol.asyncDispose]();
  await shows(ann, "Players", /^1$/);
});
