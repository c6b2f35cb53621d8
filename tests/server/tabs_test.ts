import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { drawOnRequest } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { shows } from "../play/fixtures.ts";
import { pageOf, startSandbox } from "./pages.ts";

const holds = (page: Page, material: string) =>
  page.locator(`.${material}[aria-current=true]`).waitFor();

testWith([CHROMIUM], "two tabs of a browser are two players, and each comes back", async () => {
  await using sandbox = await startSandbox();
  const url = sandbox.pageUrl({ server: sandbox.server.url });
  await using tab = await sandbox.browser.open(url, drawOnRequest);
  const first = pageOf(tab);
  await first.context().addInitScript(drawOnRequest);
  await holds(first, "stone");

  /** Like a duplicated tab, it starts with a copy of the first one's `sessionStorage`. */
  async function openAnother(): Promise<Page> {
    const opened = first.waitForEvent("popup");
    await first.evaluate(() => void open(location.href));
    const page = await opened;
    page.setDefaultTimeout(90_000);
    await shows(page, "Players", /^2$/);
    return page;
  }

  const second = await openAnother();
  await second.locator(".sand").dispatchEvent("click");
  await holds(second, "sand");
  await second.reload();
  await holds(second, "sand");
  await second.close();
  await holds(await openAnother(), "sand");
  await holds(first, "stone");
  assertEquals(sandbox.server.output.match(/^Seat 3/m), null);
});
