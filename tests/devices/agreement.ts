/** All four devices draw the reference scenes alike. */
import { openDevice as openSoftware } from "@basalt/backend/cpu";
import type { Pixels } from "@basalt/render";
import { assert, assertEquals, assertFalse } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, type Requirement, testWith } from "../browser/requirements.ts";
import { agree, assertAgree, difference } from "./compare.ts";
import { BROWSER_ENTRIES, onWebGpu, servePage, SIZE, VULKAN } from "./fixtures.ts";
import { drawBoth, GPU_ONLY, SCENE_NAMES, type SceneName } from "./scenes.ts";

const AT_DISTANCE = " at 1,000 km";
/** A fifth of what two devices may differ by. */
const MAX_DIFFERING_AT_DISTANCE = 0.001;

/** Each scene in order, as it is and with one object missing. */
type ScenePictures = { whole: Pixels; lacking: Pixels }[];

async function drawInSoftware() {
  await using device = await openSoftware(SIZE);
  assertEquals([device.backend, device.fallbackReason], ["software", undefined]);
  const scenePictures: ScenePictures = [];
  for (const name of SCENE_NAMES) scenePictures.push(await drawBoth(device, name));
  return scenePictures;
}

async function drawInDeno() {
  const { backend, fallbackReason, scenePictures } = (await onWebGpu()).scenePictures;
  assertEquals([backend, fallbackReason], ["webgpu", undefined]);
  return scenePictures;
}

async function drawInBrowser(): Promise<ScenePictures[]> {
  await using site = await servePage();
  await using browser = await launch("working");
  const { page, errors } = await browser.open(site.url);
  const picturesByDevice = [];
  for (const [entry, expected] of BROWSER_ENTRIES) {
    const { backend, scenePictures } = await page.evaluate(async ({ entry, names }) => {
      const device = await pageApi.entries[entry]({
        canvas: pageApi.newCanvas(),
        antialias: false,
      });
      const scenePictures = [];
      for (const name of names) scenePictures.push(await pageApi.drawBoth(device, name));
      return { backend: device.backend, scenePictures };
    }, { entry, names: SCENE_NAMES });
    assertEquals(backend, expected);
    picturesByDevice.push(scenePictures);
  }
  assertEquals(errors, []);
  return picturesByDevice;
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => made ??= make();
}

const inBrowser = once(drawInBrowser);

const DEVICES: { name: string; needs: Requirement[]; scenePictures(): Promise<ScenePictures> }[] = [
  { name: "software", needs: [], scenePictures: once(drawInSoftware) },
  { name: "Deno WebGPU", needs: VULKAN, scenePictures: drawInDeno },
  { name: "browser WebGL2", needs: [CHROMIUM], scenePictures: async () => (await inBrowser())[0] },
  { name: "browser WebGPU", needs: [CHROMIUM], scenePictures: async () => (await inBrowser())[1] },
];

for (const { name, needs, scenePictures } of DEVICES) {
  testWith(needs, `${name} draws a scene at 1,000 km as it does at the origin`, async () => {
    const pictures = await scenePictures();
    const distant = SCENE_NAMES.filter((scene) => scene.endsWith(AT_DISTANCE));
    assert(distant.length > 0);
    for (const scene of distant) {
      const near = SCENE_NAMES.indexOf(scene.replace(AT_DISTANCE, "") as SceneName);
      const share = difference(pictures[near].whole, pictures[SCENE_NAMES.indexOf(scene)].whole);
      assert(share <= MAX_DIFFERING_AT_DISTANCE, `${scene}: ${100 * share}% of the pixels differ`);
    }
  });
}

DEVICES.forEach((first, index) => {
  for (const second of DEVICES.slice(index + 1)) {
    const needs = [...new Set([...first.needs, ...second.needs])];
    testWith(
      needs,
      `${first.name} agrees with ${second.name}, unless an object is missing`,
      async (test) => {
        const ours = await first.scenePictures();
        const theirs = await second.scenePictures();
        for (const [at, scene] of SCENE_NAMES.entries()) {
          if (first.name === "software" && GPU_ONLY.includes(scene)) continue;
          await test.step(scene, () => {
            assertAgree(ours[at].whole, theirs[at].whole, scene);
            assertFalse(agree(ours[at].whole, theirs[at].lacking), "a missing object passed");
            assertFalse(agree(ours[at].lacking, theirs[at].whole), "a missing object passed");
          });
        }
      },
    );
  }
});
