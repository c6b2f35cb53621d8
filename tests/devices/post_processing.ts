/** Tone mapping and exposure on all four devices, and bloom on the GPU ones. */
import { openDevice as openSoftware } from "@basalt/backend/cpu";
import type { Pixels, Viewport } from "@basalt/render";
import { assert, assertEquals, assertFalse } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { agree, assertAgree, pixelAt } from "./compare.ts";
import { BROWSER_ENTRIES, onWebGpu, servePage, SIZE, VULKAN } from "./fixtures.ts";
import { CURVES, drawPostPictures, HUD_COLOR, INSET, type PostPictures } from "./post_scenes.ts";

const WITHOUT_BLOOM = [
  "aces",
  "dimmed",
  "blended",
  "overlaid",
  "overlaidOnPlain",
  "hud",
  "inset",
  "game",
] as const;
const WITH_BLOOM = ["glow", "glowAlone", "glowInset", "glowLarge"] as const;

function crop(pixels: Pixels, { x, y, width, height }: Viewport): Pixels {
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * pixels.width + x);
    data.set(pixels.data.subarray(start, start + 4 * width), 4 * width * row);
  }
  return { width, height, data };
}

/** The largest difference in any channel of any pixel. */
function largestDifference(first: Pixels, second: Pixels): number {
  return first.data.reduce((most, byte, at) => Math.max(most, Math.abs(byte - second.data[at])), 0);
}

function meanOf({ data }: Pixels): number {
  return data.reduce((sum, byte) => sum + byte, 0) / data.length;
}

function assertOnlyInsetChanged(picture: Pixels, before: Pixels): void {
  const { x, y, width, height } = INSET;
  for (let row = 0; row < SIZE.height; row++) {
    for (let column = 0; column < SIZE.width; column++) {
      if (column >= x && column < x + width && row >= y && row < y + height) continue;
      assertEquals(pixelAt(picture, column, row), pixelAt(before, column, row));
    }
  }
}

function checkToneMapping(pictures: PostPictures): void {
  assertFalse(agree(pictures.aces, pictures.off));
  assertEquals(pictures.defaults, pictures.off);
  assertEquals(pictures.offAgain, pictures.off);
  assertAgree(pictures.game, pictures.aces, "a game that turns it on while it runs");
  assertAgree(pictures.distant, pictures.aces, "at 1,000 km");
  assertAgree(pictures.overlaid, pictures.blended, "an overlay, and the same in one scene");
  assertEquals(pixelAt(pictures.hud, 5, 5), HUD_COLOR);
  const belowHud = { x: 0, y: 20, width: 150, height: 80 };
  assertEquals(crop(pictures.hud, belowHud), crop(pictures.aces, belowHud));
  assertOnlyInsetChanged(pictures.inset, pictures.off);
}

function checkBloom(pictures: PostPictures): void {
  const glowGain = meanOf(pictures.glow) - meanOf(pictures.aces);
  assert(glowGain > 2, `the glow adds ${glowGain}`);
  assertFalse(agree(pictures.glowAlone, pictures.off));
  assertEquals(pictures.belowThreshold, pictures.aces);
  assert(largestDifference(pictures.glowOverlaid, pictures.glow) <= 1, "an empty overlay shows");
  assertEquals(pictures.glowAgain, pictures.glow, "resizing changed the picture");
  assertOnlyInsetChanged(pictures.glowInset, pictures.off);
  assertAgree(crop(pictures.glowInset, INSET), pictures.glowSmall, "a viewport and a small device");
  const largeGain = meanOf(pictures.glowLarge) - meanOf(pictures.aces);
  assert(Math.abs(largeGain / glowGain - 1) < 0.15, `${largeGain} at 3x the size, not ${glowGain}`);
}

async function drawInSoftware(): Promise<PostPictures> {
  await using device = await openSoftware(SIZE);
  return await drawPostPictures(device);
}

async function checkGpu(plain: PostPictures, smoothed: PostPictures): Promise<void> {
  const software = await drawInSoftware();
  CURVES.forEach((curve, at) => {
    const levels = largestDifference(plain.charts[at], software.charts[at]);
    assert(levels <= 2, `${curve} is ${levels} levels from the rasteriser's`);
    const fromThree = largestDifference(plain.charts[at], plain.chartsByThree[at]);
    assert(fromThree <= 2, `${curve} is ${fromThree} levels from renderer.toneMapping's`);
  });
  for (const name of WITHOUT_BLOOM) assertAgree(plain[name], software[name], name);
  checkToneMapping(plain);
  checkBloom(plain);
  checkBloom(smoothed);
}

Deno.test("the rasteriser maps tones, and ignores bloom", async () => {
  const pictures = await drawInSoftware();
  checkToneMapping(pictures);
  assertEquals(pictures.glow, pictures.aces);
  assertEquals(pictures.glowAlone, pictures.off);
});

testWith(VULKAN, "Deno's WebGPU maps tones as the rasteriser does, and blooms", async () => {
  const { plain, smoothed } = (await onWebGpu()).postPictures;
  await checkGpu(plain, smoothed);
});

testWith([CHROMIUM, ...VULKAN], "post-processing in a browser", async (test) => {
  await using site = await servePage();
  await using browser = await launch("working");
  const { page, errors } = await browser.open(site.url, () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return globalThis.newestGpu = await requestDevice.call(this, descriptor);
    };
  });
  const inDeno = (await onWebGpu()).postPictures.plain;

  for (const [entry, backend] of BROWSER_ENTRIES) {
    await test.step(`${backend} agrees with the other devices`, async () => {
      const draw = (antialias: boolean) =>
        page.evaluate(async ({ entry, antialias }) => {
          const device = await pageApi.entries[entry]({ canvas: pageApi.newCanvas(), antialias });
          const pictures = await pageApi.drawPostPictures(device);
          await device.dispose();
          return { backend: device.backend, pictures };
        }, { entry, antialias });
      const plain = await draw(false);
      assertEquals(plain.backend, backend);
      await checkGpu(plain.pictures, (await draw(true)).pictures);
      for (const name of WITH_BLOOM) assertAgree(plain.pictures[name], inDeno[name], name);
    });

    await test.step(`${backend} blooms again after losing the GPU`, async () => {
      const pixels = await page.evaluate(async (entry) => {
        const canvas = pageApi.newCanvas();
        const device = await pageApi.entries[entry]({ canvas, antialias: false });
        const draw = () => pageApi.drawGlow(device).catch(() => undefined);
        const gl = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
        await draw();
        const loss = gl
          ? new Promise((done) => canvas.addEventListener("webglcontextlost", done))
          : newestGpu.lost;
        if (gl) gl.loseContext();
        else newestGpu.destroy();
        await loss;
        await pageApi.nextFrame();
        gl?.restoreContext();
        for (let frame = 0; frame < 600 && !await draw(); frame++) await pageApi.nextFrame();
        device.resize(40, 30);
        await draw();
        device.resize(150, 100);
        return await pageApi.drawGlow(device);
      }, entry);
      assertAgree(pixels, inDeno.glow, "afterwards");
    });
  }

  await test.step("none of that logs an error", () => assertEquals(errors, []));
});
