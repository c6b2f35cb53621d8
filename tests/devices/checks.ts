/**
 * Runs the checks that its arguments name, or else all, on whatever device this process gets, and
 * prints what each saw. It never calls `Deno.exit`.
 */
import { openDevice } from "@basalt/backend";
import { WebGLRenderer } from "@basalt/render/three";
// @ts-types="@types/three/tsl"
import { pass, vec4 } from "three/tsl";
// @ts-types="@types/three/webgpu"
import { RenderPipeline, WebGPURenderer } from "three/webgpu";
import { checkContract } from "./contract.ts";
import { drawPostPictures } from "./post_scenes.ts";
import { box, cameraAt, daylight, HEIGHT, limb, sceneOf, unlit, WIDTH } from "./scene_objects.ts";
import { drawBoth, drawScene, SCENE_NAMES } from "./scenes.ts";

const SIZE = { width: WIDTH, height: HEIGHT };

const CHECKS = {
  async textures() {
    await using device = await openDevice(SIZE);
    const { backend, fallbackReason } = device;
    return { backend, fallbackReason, pixels: await drawScene(device, "textures") };
  },

  async scenePictures() {
    await using device = await openDevice(SIZE);
    const { backend, fallbackReason } = device;
    const scenePictures = [];
    for (const name of SCENE_NAMES) scenePictures.push(await drawBoth(device, name));
    return { backend, fallbackReason, scenePictures };
  },

  async postPictures() {
    await using device = await openDevice(SIZE);
    await using smoothing = await openDevice({ ...SIZE, antialias: true });
    return { plain: await drawPostPictures(device), smoothed: await drawPostPictures(smoothing) };
  },

  async droppedDraws() {
    const { drawIndexed } = GPURenderPassEncoder.prototype;
    GPURenderPassEncoder.prototype.drawIndexed = () => {};
    try {
      await using device = await openDevice(SIZE);
      return { backend: device.backend, fallbackReason: device.fallbackReason };
    } finally {
      GPURenderPassEncoder.prototype.drawIndexed = drawIndexed;
    }
  },

  async contract() {
    const devices = [];
    for (const antialias of [false, true]) {
      const device = await openDevice({ width: 3, height: 2, antialias });
      const { backend, fixedResolution } = device;
      devices.push({ backend, fixedResolution, contract: await checkContract(device) });
    }
    return { devices, leftAShim: "requestAnimationFrame" in globalThis };
  },

  async shades() {
    const count = async (antialias?: boolean) => {
      await using device = await openDevice({ ...SIZE, antialias });
      device.render(sceneOf(box(unlit(0), [0, 0, 0])), cameraAt());
      return new Set(new Uint32Array((await device.readPixels()).data.buffer)).size;
    };
    return { plain: await count(), smoothed: await count(true) };
  },

  async skeleton() {
    const { mesh, elbow } = limb();
    const scene = sceneOf(...daylight(), mesh);
    const shoot = async () => {
      await using device = await openDevice(SIZE);
      device.render(scene, cameraAt());
      return await device.readPixels();
    };
    const straight = await shoot();
    elbow.rotation.z = 1.2;
    return { straight, bent: await shoot() };
  },

  async postProcessing() {
    await using device = await openDevice(SIZE);
    const isWebGl = device.rendererAs(WebGLRenderer) !== undefined;
    const material = unlit(0xff0000);
    const scene = sceneOf(box(material, [0, 0.5, 0], 2));
    const inverted = vec4(pass(scene, cameraAt()).rgb.oneMinus(), 1);
    const pipeline = new RenderPipeline(device.rendererAs(WebGPURenderer)!, inverted);
    pipeline.render();
    const red = await device.readPixels();
    material.color.set(0x0000ff);
    pipeline.render();
    const blue = await device.readPixels();
    return { isWebGl, red, blue, afterwards: await drawScene(device, "fog") };
  },
};

export type CheckResults = {
  [Name in keyof typeof CHECKS]: Awaited<ReturnType<typeof CHECKS[Name]>>;
};

const results: Record<string, unknown> = {};
for (const [name, check] of Object.entries(CHECKS)) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) results[name] = await check();
}
console.log(JSON.stringify(results, (key, value) => key === "data" ? value.toBase64() : value));
