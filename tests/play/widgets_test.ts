/** Input, dialogs and saves in Chromium. */
import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { holdClock } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { bundle, serveScript } from "../browser/site.ts";
import { click, figure, hold, pass, readIt } from "./fixtures.ts";

/** A gamepad that a test works through `globalThis.pad`. */
function plugInPad(): void {
  const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
  globalThis.pad = { mapping: "standard", buttons, axes: [0, 0, 0, 0] };
  navigator.getGamepads = () => [globalThis.pad];
}

async function pressOnPad(page: Page, button: number) {
  for (const value of [0, 1, 0]) {
    await page.evaluate(([button, value]) => pad.buttons[button].value = value, [button, value]);
    await pass(page, 0.02);
  }
}

async function shows(page: Page, label: string, text: string) {
  await pass(page, 0.1);
  assertEquals(await figure(page, label).innerText(), text);
}

async function captureMouse(page: Page) {
  await page.mouse.click(100, 200);
  await page.waitForFunction(() => document.pointerLockElement !== null, null, { polling: 20 });
}

const dialog = (page: Page, name: string) => page.getByRole("dialog", { name }).waitFor();

/** Clicks a button of a dialog, as a player who has read it. */
async function choose(page: Page, name: string) {
  await readIt(page);
  await click(page, new RegExp(`^${name}$`));
}

const CASES: Record<string, (page: Page) => Promise<void>> = {
  async "a wheel counts pixels, whatever it reports, and an unknown pad's trigger does not turn"(
    page,
  ) {
    await captureMouse(page);
    await page.evaluate(() => Object.assign(pad, { mapping: "", axes: [0, 0, -1, 0, 0, -1] }));
    for (const [deltaY, deltaMode, total] of [[7, 0, 7], [3, 1, 107], [1, 2, 467]]) {
      await page.dispatchEvent("canvas", "wheel", { deltaY, deltaMode });
      await shows(page, "Zoom", `${total}`);
    }
  },

  async "a key that is held through a restart is not pressed again"(page) {
    await page.keyboard.down("Space");
    await shows(page, "Jumps", "1");
    await page.evaluate(() => game.restart());
    await page.keyboard.down("Space");
    await shows(page, "Jumps", "0");
  },

  async "a dialog frees the mouse, and takes the keys and the gamepad from a running game"(page) {
    await captureMouse(page);
    await page.keyboard.press("KeyB");
    await page.waitForFunction(() => document.pointerLockElement === null, null, { polling: 20 });
    for (
      const key of "Space ArrowDown Enter Tab Space Tab Space Shift+Tab ArrowUp Space".split(" ")
    ) {
      await page.keyboard.press(key);
    }
    await shows(page, "Bought", "acdab");
    await readIt(page);
    const [a, b, down] = [0, 1, 13];
    for (const button of [down, a, b]) await pressOnPad(page, button);
    await shows(page, "Bought", "acdabd");
    await shows(page, "Jumps", "0");
    assertEquals(await page.getByRole("dialog").count(), 0);
    await hold(page, "Space");
    await shows(page, "Jumps", "1");
  },

  async "a key or a pad's button that was jumping does not press a dialog's button"(page) {
    await page.keyboard.down("Space");
    await page.keyboard.press("KeyB");
    await pressOnPad(page, 0);
    await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    await page.keyboard.press("Space");
    await shows(page, "Bought", "");
    await readIt(page);
    await page.keyboard.press("Space");
    await shows(page, "Bought", "a");
  },

  async "the game pauses when its window loses focus"(page) {
    // The focus goes to a frame, since a headless window has no rival.
    await page.evaluate(() =>
      document.body.appendChild(document.createElement("iframe")).contentWindow!.focus()
    );
    await dialog(page, "Paused");
    assertEquals(await page.evaluate(() => game.world.clock.paused), true);
  },

  async "a save is offered after a reload, and neither it nor progress is lost unasked"(page) {
    async function jumpAndPause() {
      await hold(page, "Space");
      await page.keyboard.press("Escape");
    }
    await jumpAndPause();
    await choose(page, "Save");
    await page.getByText("Saved.").waitFor();

    await page.reload();
    await choose(page, "New game");
    await page.keyboard.press("Escape");
    await choose(page, "Save");
    await dialog(page, "Replace the save?");
    await page.keyboard.press("Enter");
    await dialog(page, "Paused");

    await page.reload();
    await choose(page, "Continue");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await shows(page, "Jumps", "1");
    await jumpAndPause();
    await choose(page, "Restart");
    await choose(page, "Cancel");
    await shows(page, "Jumps", "2");
    await choose(page, "Save");
    await page.getByText("Saved.").waitFor();
    await choose(page, "Restart");
    await shows(page, "Jumps", "0");

    await page.keyboard.press("Escape");
    await choose(page, "Load");
    await choose(page, "Load anyway");
    await shows(page, "Jumps", "2");
  },
};

testWith([CHROMIUM], "widgets in a browser", async (t) => {
  await using site = serveScript(await bundle(new URL("widgets_page.tsx", import.meta.url)));
  await using browser = await launch();
  for (const [name, play] of Object.entries(CASES)) {
    await t.step(name, async () => {
      await using tab = await browser.open(site.url, holdClock, plugInPad);
      await tab.page.getByRole("button", { name: "Pause" }).waitFor();
      await pass(tab.page, 0.1);
      await play(tab.page);
      assertEquals(tab.errors, []);
    });
  }
});
