/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { play, type Playing } from "@basalt/ui";
import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { downloadBy } from "./downloads.ts";
import { boot } from "./fixtures.ts";
import { Page } from "./page.ts";

/** Calling it a second time simulates a code edit. */
async function start(page: Page, record = false): Promise<Playing<object>> {
  const view = () => ({ draw() {}, resize() {} });
  const playing = await play({ game: boot(), root: page.root, open: () => ({}), view, record });
  page.animate(3);
  return playing;
}

function recordAndClose(page: Page): void {
  page.keyDown("Backquote");
  page.click("Record");
  page.click("Close");
}

Deno.test("a recording shows while the inspector is closed, and Stop ends it there", async () => {
  await using page = new Page();
  const playing = await start(page);
  recordAndClose(page);
  page.animate(5);
  assertEquals(page.texts("strong, button"), ["Recording", "Stop"]);
  page.click("Stop");
  const digest = playing.game.digest();
  page.animate(5);
  assertEquals(page.texts("strong, p"), ["The recording was stopped."]);
  const { bytes } = await downloadBy(page, "Download recording");
  using replaying = boot();
  assertEquals([replaying.replay(bytes).divergence, replaying.digest()], [undefined, digest]);
  page.click("Dismiss");
  assertEquals(page.text, "");
  await playing.stop();
});

Deno.test("the inspector says that an edit or a restart ended a recording", async () => {
  await using page = new Page();
  const playing = await start(page);
  recordAndClose(page);
  await start(page);
  assertEquals(page.texts("strong, p"), ["An edit ended the recording."]);
  recordAndClose(page);
  page.do(() => playing.game.restart());
  page.animate();
  assertEquals(page.texts("strong, p"), ["A load or a restart ended the recording."]);
  await playing.stop();
});

Deno.test("the record option shows only a dot, and begins again after an edit", async () => {
  await using page = new Page();
  await start(page, true);
  const playing = await start(page, true);
  assertEquals([page.texts("[aria-label=Recording]").length, page.text], [1, ""]);
  page.keyDown("Backquote");
  assertStringIncludes(page.text, "An edit ended the recording. A new one began at tick");
  page.click("Close");
  page.keyDown("Backquote");
  assertFalse(page.text.includes("An edit"));
  page.click("Stop");
  page.click("Close");
  page.animate(3);
  assertEquals([page.texts("[aria-label=Recording]"), page.text], [[], ""]);
  await playing.stop();
});

Deno.test("the inspector and its indicator add no style element", async () => {
  await using page = new Page();
  const playing = await start(page);
  recordAndClose(page);
  assertEquals(page.document.querySelectorAll("style").length, 1);
  await playing.stop();
});
