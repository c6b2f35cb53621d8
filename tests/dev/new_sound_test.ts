/** The sound and the volume sliders of the game that `new` writes, in Chromium. */
import { assert, assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { holdClock } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { click, pass, readIt } from "../play/fixtures.ts";
import { assertFits, Fingers, SIDEWAYS, UPRIGHT } from "../play/phone.ts";
import { Folder, startProbedGame, startServer } from "./harness.ts";

const PROBE = `
  import { Volumes } from "@basalt/scene";
  probe.levels = () =>
    ["master", "effects", "music", "interface"].map((name) => probe.game.world.resource(Volumes)[name]);`;

/** Adds `peak()`, the largest sample that reached the speakers in the last 0.7 s or so. */
function listenToSpeakers(): void {
  const connect = AudioNode.prototype.connect as (this: AudioNode, to: AudioNode) => AudioNode;
  let analyser: AnalyserNode | undefined;
  Object.assign(AudioNode.prototype, {
    connect(this: AudioNode, ...args: [AudioNode]) {
      if (args[0] instanceof AudioDestinationNode) {
        connect.call(this, analyser ??= new AnalyserNode(this.context, { fftSize: 32768 }));
      }
      return connect.apply(this, args);
    },
  });
  function peak(): number {
    const samples = new Float32Array(32768);
    analyser?.getFloatTimeDomainData(samples);
    return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)));
  }
  Object.assign(globalThis, { peak });
}

function plugInPad(): void {
  const pad = { mapping: "standard", buttons: Array(17).fill({ value: 0 }), axes: [0, 0, 0, 0] };
  Object.assign(globalThis, { pad });
  Object.assign(navigator, { getGamepads: () => [pad] });
}

const PAD = { down: 13, left: 14, right: 15 };

async function pressOnPad(page: Page, ...buttons: number[]): Promise<void> {
  for (const button of buttons) {
    for (const value of [0, 1, 0]) {
      await page.evaluate(`pad.buttons[${button}] = { value: ${value} }`);
      await pass(page, 0.02);
    }
  }
}

const until = (page: Page, condition: string) =>
  page.waitForFunction(condition, null, { polling: 20, timeout: 60_000 });
const started = (page: Page) => until(page, "globalThis.probe?.levels && probe.runs > 0");
const levelsOf = (page: Page) => page.evaluate<number[]>("probe.levels()");

testWith([CHROMIUM], "a new game has sound, and volumes that are remembered", async (test) => {
  using folder = new Folder();
  await startProbedGame(folder);
  folder.write("play.tsx", folder.read("play.tsx") + PROBE);
  await using server = await startServer(folder, []);
  await using browser = await launch("no adapter", 1);

  await test.step("with a keyboard and a gamepad", async () => {
    await using tab = await browser.open(server.url, holdClock, listenToSpeakers, plugInPad);
    const { page } = tab;
    await started(page);
    await page.mouse.click(300, 200);
    await pass(page, 0.05);
    await readIt(page);
    assertEquals(await page.evaluate("peak()"), 0);
    await page.evaluate("probe.grabGem()");
    await until(page, "peak() > 0.1");

    await page.keyboard.press("Escape");
    await page.getByRole("slider", { name: "Music" }).waitFor();
    for (const key of ["Down", "Down", "Left", "Down", "Left", "Left", "Left", "Right"]) {
      await page.keyboard.press(`Arrow${key}`);
    }
    assertEquals(await levelsOf(page), [0.95, 0.9, 1, 1]);
    await pressOnPad(page, PAD.down, PAD.left, PAD.left, PAD.down, PAD.right, PAD.left);
    const chosen = [0.95, 0.9, 0.8, 0.9];
    assertEquals(await levelsOf(page), chosen);

    await page.evaluate("probe.runs = 0");
    folder.edit("rules.ts", "PUSH = 36", "PUSH = 37");
    await started(page);
    assertEquals(await levelsOf(page), chosen);
    await page.reload();
    await started(page);
    assertEquals(await levelsOf(page), chosen);

    await page.keyboard.press("Escape");
    await page.getByRole("slider", { name: "Volume" }).press("Home");
    await page.reload();
    await started(page);
    await page.mouse.click(300, 200);
    await pass(page, 0.05);
    await readIt(page);
    await page.evaluate("probe.grabGem()");
    await page.waitForTimeout(300);
    assertEquals(await page.evaluate("peak()"), 0, "a muted game is heard on the next visit");
    assertEquals(tab.errors, []);
  });

  await test.step("with a finger, on a phone held either way", async () => {
    for (const size of [UPRIGHT, SIDEWAYS]) {
      await using tab = await browser.openPhone(server.url, size, holdClock);
      const { page } = tab;
      await started(page);
      await pass(page, 0.05);
      await click(page, "Pause");
      await readIt(page);
      await assertFits(page);
      const slider = page.getByRole("slider", { name: "Interface" });
      const { y, width, height } = (await slider.boundingBox())!;
      assert(y + height <= size.height, "the last slider is out of sight");
      const fingers = await Fingers.on(page);
      await fingers.down(0, slider);
      await fingers.moveBy(0, -width / 3, 0);
      await fingers.up(0);
      const levels = await levelsOf(page);
      assert(levels[3] < 0.3 && levels[2] === 1, `${levels}`);
      assertEquals(tab.errors, []);
    }
  });
});
