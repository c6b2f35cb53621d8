import { assertEquals } from "@std/assert";
import { drawOnRequest } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertChanged, click, picture, shows } from "../play/fixtures.ts";
import { pageOf, startSandbox } from "./pages.ts";

const NAME = "<img src=x onerror=a()>";

testWith([CHROMIUM], "two pages see each other, and each other's edits", async () => {
  await using sandbox = await startSandbox();
  const join = (name: string) =>
    sandbox.browser.open(sandbox.pageUrl({ server: sandbox.server.url, name }), drawOnRequest);
  await using first = await join("Ann");
  await using second = await join(NAME);
  const ann = pageOf(first);
  const bob = pageOf(second);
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
