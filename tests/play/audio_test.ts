/** Sound in Chromium, measured where it reaches the speakers. */
import type { playSound as PlaySound } from "@basalt/audio";
import type { Game } from "@basalt/core";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { encodeFiles, FILE_HERTZ } from "../audio/files.ts";
import { amplitudeOf } from "../audio/fixtures.ts";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { bundle, serve } from "../browser/site.ts";

declare const game: Game;
declare const loop: { isStopped: boolean };
declare const errors: string[];
declare const playSound: typeof PlaySound;
declare const taps: AnalyserNode[];

/** Runs in the page. It puts an analyser in front of each new context's speakers. */
function tapSpeakers(): void {
  Object.assign(globalThis, { taps: [] });
  globalThis.AudioContext = class extends AudioContext {
    constructor() {
      super();
      const tap = new AnalyserNode(this, { fftSize: 4096 });
      tap.connect(this.destination);
      Object.defineProperty(this, "destination", { value: tap });
      taps.push(tap);
      console.log("New context");
    }
  };
}

async function listen(page: Page): Promise<(hertz: number) => number> {
  const { samples, rate } = await page.evaluate(() => {
    const samples = new Float32Array(taps[0].fftSize);
    taps[0].getFloatTimeDomainData(samples);
    return { samples: [...samples], rate: taps[0].context.sampleRate };
  });
  return (hertz) => amplitudeOf(Float32Array.from(samples), hertz, rate);
}

/** Waits until exactly these formats are heard. The one-shot from before the click never may be. */
async function hear(page: Page, ...wanted: string[]): Promise<void> {
  let heard: string[] = [];
  for (const deadline = Date.now() + 20_000; Date.now() < deadline;) {
    const level = await listen(page);
    assert(level(FILE_HERTZ.wav / 2) < 0.05, "a one-shot from before the gesture was played");
    heard = Object.entries(FILE_HERTZ).filter(([, hertz]) => level(hertz) > 0.05)
      .map(([name]) => name);
    if (String(heard) === String(wanted)) return;
  }
  assertEquals(heard, wanted);
}

testWith([CHROMIUM], "a click starts sound in Chromium", async (test) => {
  const { wav, ogg, mp3 } = await encodeFiles();
  const script = await bundle(new URL("../audio/page.ts", import.meta.url));
  const files: Record<string, [BodyInit, string?]> = {
    "/": ['<!doctype html><link rel="icon" href="data:,"><body>', "text/html"],
    "/game": [
      '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
      "text/html",
    ],
    "/main.js": [script, "text/javascript"],
    "/tone.wav": [wav],
    "/tone.ogg": [ogg],
    "/tone.mp3": [mp3],
    "/damaged.ogg": [ogg.slice(0, 100)],
  };
  await using site = serve(({ url }) => {
    const [body, type = "application/octet-stream"] = files[new URL(url).pathname] ?? [];
    return new Response(body, { status: body ? 200 : 404, headers: { "content-type": type } });
  });
  await using browser = await launch();
  await using tab = await browser.open(site.url, tapSpeakers);
  const { page } = tab;
  let contexts = 0;
  page.on("console", (message) => contexts += Number(message.text() === "New context"));
  // Playwright's `evaluate` counts as a gesture, so until the click only the console is read.
  const ready = () => page.waitForEvent("console", (message) => message.text() === "Ready");
  await Promise.all([ready(), page.goto(`${site.url}game`)]);

  await test.step("all three formats sound, with no backlog", async () => {
    assertEquals(contexts, 0);
    await page.mouse.click(100, 100);
    await hear(page, "wav", "ogg", "mp3");
    await hear(page, "ogg", "mp3");
  });

  await test.step("a missing and a damaged file are named", async () => {
    const [missing, damaged] = await page.evaluate(() => errors);
    assertStringIncludes(
      missing,
      '"gone.ogg": the file could not be read: the server answered 404',
    );
    assertStringIncludes(damaged, '"damaged.ogg": the file is damaged');
  });

  await test.step("a hidden tab suspends the context, with no frame", async () => {
    for (const state of ["suspended", "running"]) {
      await page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, state === "suspended");
      await page.waitForFunction((state) => taps[0].context.state === state, state);
    }
    await hear(page, "ogg", "mp3");
  });

  await test.step("sound outlasts a slow frame, stops with the frames, and returns", async () => {
    const peak = await page.evaluate(() => {
      const end = performance.now() + 600;
      while (performance.now() < end);
      const samples = new Float32Array(taps[0].fftSize);
      taps[0].getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
    assert(peak > 0.15, `the peak is ${peak}`);
    await page.evaluate(() => loop.isStopped = true);
    await hear(page);
    await page.evaluate(() => loop.isStopped = false);
    await hear(page, "ogg", "mp3");
  });

  await test.step("a restart and a second copy of the code share the context", async () => {
    await page.evaluate(() => game.restart());
    await hear(page);
    await page.evaluate(() => playSound(game.world, "wav"));
    await hear(page, "wav");
    await page.evaluate(() => game.dispose());
    await hear(page);
    const reloaded = ready();
    await page.addScriptTag({ url: "main.js?again", type: "module" });
    await reloaded;
    await page.waitForTimeout(2500);
    await hear(page, "ogg", "mp3");
    assertEquals(contexts, 1);
  });
  assertEquals(tab.errors.filter((error) => !error.includes("404")), []);
});
