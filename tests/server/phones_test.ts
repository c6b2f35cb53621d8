import { drawOnRequest } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { figure } from "../play/fixtures.ts";
import { assertFits, Fingers, SIDEWAYS, UPRIGHT } from "../play/phone.ts";
import { playByTouch } from "../sandbox/touch_run.ts";
import { assertNoOtherErrors, pageOf, startSandbox } from "./pages.ts";

testWith([CHROMIUM], "phones play online, and are told of silence and of a stop", async () => {
  await using sandbox = await startSandbox();
  const { server, browser } = sandbox;
  for (const size of [UPRIGHT, SIDEWAYS]) {
    const url = sandbox.pageUrl({ server: server.url });
    await using tab = await browser.openPhone(url, size, drawOnRequest);
    const page = pageOf(tab);
    const fingers = await Fingers.on(page);
    await page.locator(".stone[aria-current=true]").waitFor();
    await playByTouch(page, fingers, (wanted) => wanted.waitFor());

    if (size === UPRIGHT) {
      const warning = page.locator(".warning", { hasText: "The server is not responding." });
      server.process.kill("SIGSTOP");
      try {
        await warning.waitFor();
        // The widest that the figures get.
        await figure(page, "Edits").evaluate((shown) => shown.textContent = "8888");
        await figure(page, "Looking at").evaluate((shown) => shown.textContent = "leaves");
        await assertFits(page);
      } finally {
        server.process.kill("SIGCONT");
      }
      await page.getByRole("alert").waitFor({ state: "hidden" });
      await fingers.tap(page.getByRole("button", { name: "Menu" }));
      await page.getByRole("button", { name: "Play alone" }).waitFor();
    } else {
      await server.end();
      const dialog = page.getByRole("dialog", { name: "Reconnecting…" });
      await dialog.getByText(/^(The server has stopped|Cannot reach the server)\./).waitFor();
    }
    await assertFits(page);
    assertNoOtherErrors(tab);
  }
});
