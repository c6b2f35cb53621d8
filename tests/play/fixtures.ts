import { type Feature, Game } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { decode } from "fast-png";
import { fileURLToPath } from "node:url";
import type { Locator, Page } from "playwright-core";
import { launch, type Tab } from "../browser/chromium.ts";
import { drawOnRequest, holdClock } from "../browser/frames.ts";
import { startProgram } from "../browser/program.ts";

const pathOf = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Serves an example as `deno task dev` does. */
export function serveExample(name: string) {
  const args = ["run", "-A", pathOf("render/dev/mod.ts"), "serve", pathOf(`examples/${name}`)];
  return startProgram([...args, "--port", "0"]);
}

/** Waits for a page's game to start, plays it, and fails on anything in the console. */
export async function playIn(tab: Tab, play: (page: Page) => Promise<void>) {
  tab.page.setDefaultTimeout(60_000);
  await tab.page.getByRole("button", { name: "Pause" }).waitFor();
  await pass(tab.page, 0.5);
  await play(tab.page);
  await picture(tab.page);
  assertEquals(tab.errors, []);
}

/** Plays an example. The game's time passes only in `pass`, `hold`, `until` and `reaches`. */
export async function withExample(
  name: string,
  play: (page: Page) => Promise<void>,
  query = "?seed=1",
) {
  await using server = serveExample(name);
  await using browser = await launch("no adapter", 0.5);
  const [url] = await server.says(/http:\/\/\S+/);
  await using tab = await browser.open(url + query, holdClock, drawOnRequest);
  await playIn(tab, play);
}

/**
 * Takes the hands off for as long as a player who reads a dialog does. A control that has just
 * appeared ignores presses until then, by the browser's own clock, which no test holds.
 */
export const readIt = (page: Page) => page.waitForTimeout(550);

export const figure = (page: Page, label: string) => page.getByLabel(label, { exact: true });

export const pass = (page: Page, seconds: number) =>
  page.evaluate((seconds) => passTime(seconds), seconds);

/** Keeps a key down for some of the game's time. */
export async function hold(page: Page, key: string, seconds = 0.05) {
  await page.keyboard.down(key);
  await pass(page, seconds);
  await page.keyboard.up(key);
}

/** Plays on until something is on the page, for at most a minute of the game's time. */
export async function until(wanted: Locator) {
  for (let played = 0, seconds = 0.1; played < 60; played += seconds, seconds *= 1.3) {
    await pass(wanted.page(), seconds);
    if (await wanted.isVisible()) return;
  }
  throw new Error(`${wanted} never showed:\n${await wanted.page().innerText("body")}`);
}

/** Plays on until one of the HUD's figures matches. */
export const reaches = (page: Page, label: string, text: RegExp) =>
  until(figure(page, label).filter({ hasText: text }));

/** Waits for the same, on a page that runs in real time. */
export const shows = (page: Page, label: string, text: RegExp) =>
  figure(page, label).filter({ hasText: text }).waitFor();

/** Clicks a button as a player who has read it does. */
export async function click(page: Page, name: string | RegExp) {
  const button = page.getByRole("button", { name });
  await button.waitFor();
  await readIt(page);
  await button.click();
}

/** The canvas alone, so that a change in the HUD does not count. */
export async function picture(page: Page) {
  await page.evaluate(() => globalThis.drawFrame?.());
  const { data, channels } = decode(await page.screenshot({ style: ".basalt-hud { opacity: 0 }" }));
  const greens = data.filter((_, at) => at % channels === 1);
  assert(new Set(greens).size > 30, "the picture is blank");
  return greens;
}

export function assertChanged(before: ArrayLike<number>, after: ArrayLike<number>, share: number) {
  const changed = Array.from(before).filter((green, at) => Math.abs(green - after[at]) > 16);
  assert(changed.length > share * before.length, `only ${changed.length} pixels changed`);
}

/** Pauses in the inspector, and downloads the recording. */
export async function takeRecording(page: Page) {
  await page.keyboard.press("Backquote");
  const inspector = page.getByLabel("Inspector");
  await inspector.getByRole("button", { name: "Pause" }).click();
  await inspector.getByRole("button", { name: "Resume" }).waitFor();
  const tick = Number((await inspector.getByText(/^Tick \d+$/).innerText()).slice(5));
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    click(page, "Download recording"),
  ]);
  await inspector.getByRole("button", { name: "Resume" }).click();
  await page.keyboard.press("Backquote");
  return { tick, path: await download.path() };
}

/** A replay checks each digest that the browser wrote, the last one included. */
export function replayed({ tick, path }: { tick: number; path: string }, features: Feature[]) {
  const game = Game.boot({ features });
  assertEquals(game.replay(Deno.readFileSync(path)).divergence?.message, undefined);
  assertEquals(game.world.tick, tick);
  return game;
}
