import { assert, assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { drawOnRequest } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { click, readIt, shows } from "../play/fixtures.ts";
import { assertNoOtherErrors, pageOf, startSandbox } from "./pages.ts";

async function submit(page: Page, fields: Record<string, string>) {
  for (const [name, text] of Object.entries(fields)) {
    await page.getByRole("textbox", { name }).fill(text);
  }
  await page.keyboard.press("Enter");
}

async function openMenu(page: Page) {
  await page.getByRole("button", { name: /^(Pause|Menu)$/ }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Resume" }).waitFor();
}

testWith(
  [CHROMIUM],
  "a wrong address and name are corrected, and the solo world waits",
  async () => {
    await using sandbox = await startSandbox();
    await using website = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => new Response("No game here"),
    );
    const { server } = sandbox;
    const wrongAddress = `127.0.0.1:${website.addr.port}`;
    await using tab = await sandbox.browser.open(sandbox.pageUrl({ seed: "1" }), drawOnRequest);
    const page = pageOf(tab);
    const hint = page.getByText("Click to play");
    await hint.waitFor();
    await page.mouse.click(320, 5);
    await hint.waitFor({ state: "hidden" });
    await page.mouse.move(320, 720);
    await shows(page, "Looking at", /^grass$/);
    await page.mouse.down();
    await page.mouse.up();
    await shows(page, "Edits", /^1$/);
    await page.evaluate(() => document.exitPointerLock());

    await submit(page, { "Your name": "Anm", Server: "two words" });
    await page.getByText("That is not a server's address").waitFor();
    await submit(page, { Server: wrongAddress });
    const dialog = page.getByRole("dialog", { name: "Joining…" });
    await dialog.getByText("Cannot reach the server").waitFor();
    assert(await dialog.getByText(wrongAddress).isVisible());
    assertEquals(await dialog.getByLabel("Server").inputValue(), wrongAddress);

    await submit(page, { Server: `  ${server.url.replace("ws:", "http:")} ` });
    await server.says(/Seat 1 "Anm" joined/);
    await shows(page, "Players", /^1$/);
    await shows(page, "Edits", /^0$/);
    await openMenu(page);
    await Promise.all([page.waitForURL(/name=Ann/), submit(page, { "Your name": "Ann" })]);
    await server.says(/Seat 1 "Ann" has a new name/);
    await shows(page, "Players", /^1$/);

    await openMenu(page);
    await readIt(page);
    await click(page, "Play alone");
    await server.says(/Seat 1 "Ann" is gone: it left/);
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await shows(page, "Edits", /^1$/);
    assertEquals(new URL(page.url()).search, "?seed=1&name=Ann");

    // The address bar and the Back button keep it too.
    await page.goto(sandbox.pageUrl({ server: "ftp://nowhere" }));
    await page.getByRole("dialog", { name: "Not connected" }).waitFor();
    await page.goBack();
    await shows(page, "Edits", /^1$/);
    assertNoOtherErrors(tab);
  },
);

testWith(
  [CHROMIUM],
  "a browser that cannot keep the solo world warns before it joins",
  async () => {
    await using sandbox = await startSandbox();
    function fillStorage() {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    }
    await using tab = await sandbox.browser.open(sandbox.pageUrl({}), fillStorage, drawOnRequest);
    const page = pageOf(tab);
    await openMenu(page);
    await submit(page, { Server: sandbox.server.url });
    await page.getByText("This browser cannot keep your world").waitFor();
    await page.keyboard.press("Enter");
    await shows(page, "Players", /^1$/);
    assertNoOtherErrors(tab);
  },
);
