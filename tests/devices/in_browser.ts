import type { Pixels } from "@basalt/render";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { decode } from "fast-png";
import { type Browser, launch, type Tab } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertAgree } from "./compare.ts";
import { EXPECTED_BEHAVIOR } from "./contract.ts";
import { BROWSER_ENTRIES, drawnInSoftware, servePage } from "./fixtures.ts";

const SCENE = "shadows that move" as const;

/** What a player sees of the canvas, which `readPixels` alone does not prove. */
async function screenshot({ page }: Tab): Promise<Pixels> {
  const { width, height, data, channels } = decode(
    await page.locator("canvas").screenshot(),
  );
  const rgba = Uint8Array.from(
    { length: width * height * 4 },
    (_, at) => at % 4 === 3 ? 255 : data[(at >> 2) * channels + at % 4],
  );
  return { width, height, data: rgba };
}

/** Checks that `/web-gpu` shows the scene with WebGL2, and gives its reason. */
async function reasonForWebGl(browser: Browser, url: string, ...before: (() => void)[]) {
  await using tab = await browser.open(url, ...before);
  const { backend, fallbackReason } = await tab.page.evaluate(async (scene) => {
    const device = await pageApi.entries["/web-gpu"]({
      canvas: pageApi.newCanvas(),
      antialias: false,
    });
    await pageApi.drawScene(device, scene);
    return { backend: device.backend, fallbackReason: device.fallbackReason };
  }, SCENE);
  assertEquals(backend, "webgl2");
  assertAgree(await screenshot(tab), await drawnInSoftware(SCENE), "the page");
  return fallbackReason;
}

testWith([CHROMIUM], "in a browser with WebGPU", async (test) => {
  await using site = await servePage();
  await using browser = await launch("working");
  // It keeps the page's GPU devices, so that a test can take one away.
  const tab = await browser.open(site.url, () => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return globalThis.newestGpu = await requestDevice.call(this, descriptor);
    };
  });
  const { page, errors } = tab;
  const expected = await drawnInSoftware(SCENE);

  for (const [entry, backend] of BROWSER_ENTRIES) {
    await test.step(`${entry} keeps the interface's promises`, async () => {
      const contract = await page.evaluate(async (entry) => {
        const options = { canvas: pageApi.newCanvas(), width: 3, height: 2 };
        return await pageApi.checkContract(await pageApi.entries[entry](options));
      }, entry);
      assertEquals(contract, EXPECTED_BEHAVIOR);
    });

    await test.step(`${entry} takes the canvas's size, smooths edges and leaves CSS alone`, async () => {
      const results = await page.evaluate(async (entry) => {
        const canvas = pageApi.newCanvas();
        canvas.style.width = "50%";
        const device = await pageApi.entries[entry]({ canvas });
        const opened = [device.width, device.height];
        device.resize(67, 41);
        const { data } = await pageApi.drawScene(device, "an orthographic camera");
        const renderers = [pageApi.WebGLRenderer, pageApi.WebGPURenderer];
        const facts = {
          device: [device.backend, device.fallbackReason, device.fixedResolution],
          sizes: [opened, [canvas.width, canvas.height]],
          css: canvas.style.cssText,
          // Without smoothing there are the sky, the ground and three faces of two boxes.
          isSmooth: new Set(new Uint32Array(data.buffer)).size > 20,
          renderers: renderers.map((type) => device.rendererAs<object>(type) !== undefined),
        };
        await device.dispose();
        return facts;
      }, entry);
      assertEquals(results, {
        device: [backend, undefined, false],
        sizes: [[150, 100], [67, 41]],
        css: "width: 50%;",
        isSmooth: true,
        renderers: [backend === "webgl2", backend === "webgpu"],
      });
    });

    await test.step(`${entry} draws again after losing the GPU, twice, and a resize`, async () => {
      const refusals = await page.evaluate(async ({ entry, scene }) => {
        const canvas = pageApi.newCanvas();
        const refusals = [];
        const device = await pageApi.entries[entry]({ canvas, width: 40, antialias: false });
        const draw = () =>
          pageApi.drawScene(device, scene).then(() => "", (error) => error.message);
        const event = (type: string) => new Promise((done) => canvas.addEventListener(type, done));
        const gl = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
        await draw();
        for (const width of [90, 150]) {
          const loss = gl ? event("webglcontextlost") : newestGpu.lost;
          if (gl) gl.loseContext();
          else newestGpu.destroy();
          await loss;
          device.resize(width, 100);
          refusals.push(await draw());
          await pageApi.nextFrame();
          gl?.restoreContext();
          for (let frame = 0; frame < 600 && await draw(); frame++) await pageApi.nextFrame();
        }
        return refusals;
      }, { entry, scene: SCENE });
      for (const refusal of refusals) assertStringIncludes(refusal, "the GPU was lost");
      assertAgree(await screenshot(tab), expected, "the page");
    });
  }

  await test.step("none of that logs an error", () => assertEquals(errors, []));

  await test.step("/web-gpu waits for an adapter to come back, and keeps its settings", async () => {
    const exposure = await page.evaluate(async (scene) => {
      const device = await pageApi.entries["/web-gpu"]({
        canvas: pageApi.newCanvas(),
        antialias: false,
      });
      const draws = () => pageApi.drawScene(device, scene).then(() => true, () => false);
      device.rendererAs(pageApi.WebGPURenderer)!.toneMappingExposure = 3;
      navigator.gpu.requestAdapter = () => Promise.resolve(null);
      newestGpu.destroy();
      await newestGpu.lost;
      for (let frame = 0; frame < 3; frame++) await draws().then(pageApi.nextFrame);
      Reflect.deleteProperty(navigator.gpu, "requestAdapter");
      for (let frame = 0; frame < 600 && !await draws(); frame++) await pageApi.nextFrame();
      return device.rendererAs(pageApi.WebGPURenderer)!.toneMappingExposure;
    }, SCENE);
    assertEquals(exposure, 3);
    assertAgree(await screenshot(tab), expected, "the page");
    assertEquals(errors, ["Cannot get the GPU back yet: WebGPU failed: there is no adapter"]);
  });

  await test.step("a canvas that is taken is refused, with both reasons", async () => {
    const message = await page.evaluate(() => {
      const canvas = pageApi.newCanvas();
      canvas.getContext("2d");
      return pageApi.entries["/web-gpu"]({ canvas }).then(() => "", (error) => error.message);
    });
    assert(/^Cannot open a device: WebGPU failed: .*; WebGL2 failed: /.test(message), message);
  });
});

testWith(
  [CHROMIUM],
  "with no adapter or no navigator.gpu, /web-gpu draws with WebGL2",
  async () => {
    await using site = await servePage();
    await using browser = await launch("no adapter");
    assertEquals(await reasonForWebGl(browser, site.url), "WebGPU failed: there is no adapter");
    assertEquals(
      await reasonForWebGl(
        browser,
        site.url,
        () => Reflect.deleteProperty(Navigator.prototype, "gpu"),
      ),
      "WebGPU failed: there is no navigator.gpu",
    );
  },
);

testWith([CHROMIUM], "with an adapter that draws nothing, /web-gpu draws with WebGL2", async () => {
  await using site = await servePage();
  await using browser = await launch("draws nothing");
  assertEquals(
    await reasonForWebGl(browser, site.url),
    "WebGPU failed: the adapter drew nothing in a test frame",
  );
});

declare global {
  var newestGpu: GPUDevice;
}
