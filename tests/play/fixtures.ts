import { type Feature, Game } from "@basalt/core";
import { assert, assertEquals } from "@std/assert";
import { decode } from "fast-png";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { startProgram } from "../browser/program.ts";

const pathOf = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Serves an example as `deno task dev` does, plays it, and fails on anything in the console. */
export async function withExample(name: string, play: (page: Page) => Promise<void>) {
  const args = ["run", "-A", pathOf("render/dev/mod.ts"), "serve", pathOf(`examples/${name}`)];
  await using server = startProgram([...args, "--port", "0"]);
  await using browser = await launch("no adapter", 0.5);
  const [url] = await server.says(/http:\/\/\S+/);
  await using tab = await browser.open(`${url}?seed=1`);
  tab.page.setDefaultTimeout(60_000);
  await tab.page.getByRole("button", { name: "Pause" }).waitFor();
  await play(tab.page);
  assertEquals(tab.errors, []);
}

export const figure = (page: Page, label: string) => page.getByLabel(label, { exact: true });

/** Waits until one of the HUD's figures matches. */
export const shows = (page: Page, label: string, text: RegExp) =>
  figure(page, label).filter({ hasText: text }).waitFor();

export const click = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name }).click();

/** The canvas alone, so that a change in the HUD does not count. */
export async function picture(page: Page) {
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
