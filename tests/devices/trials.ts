/**
 * Runs the trials that its arguments name, or else all, on whatever device this process gets, and
 * prints what each saw. It never calls `Deno.exit`.
 */
import { openDevice } from "@basalt/backend";
import { WebGLRenderer } from "@basalt/render/three";
// @ts-types="@types/three/tsl"
import { pass, vec4 } from "three/tsl";
// @ts-types="@types/three/webgpu"
import { RenderPipeline, WebGPURenderer } from "three/webgpu";
import { conductOf } from "./conduct.ts";
import { box, cameraAt, daylight, HEIGHT, limb, sceneOf, unlit, WIDTH } from "./props.ts";
import { drawBoth, drawScene, SCENE_NAMES } from "./scenes.ts";

const SIZE = { width: WIDTH, height: HEIGHT };

const TRIALS = {
  async textures() {
    await using device = await openDevice(SIZE);
    const { backend, fallbackReason } = device;
    return { backend, fallbackReason, pixels: await drawScene(device, "textures") };
  },

  async album() {
    await using device = await openDevice(SIZE);
    const { backend, fallbackReason } = device;
    const album = [];
    for (const name of SCENE_NAMES) album.push(await drawBoth(device, name));
    return { backend, fallbackReason, album };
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

  async conduct() {
    const devices = [];
    for (const antialias of [false, true]) {
      const device = await openDevice({ width: 3, height: 2, antialias });
      const { backend, fixedResolution } = device;
      devices.push({ backend, fixedResolution, conduct: await conductOf(device) });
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

export type Seen = { [Name in keyof typeof TRIALS]: Awaited<ReturnType<typeof TRIALS[Name]>> };

const seen: Record<string, unknown> = {};
for (const [name, trial] of Object.entries(TRIALS)) {
  if (Deno.args.length === 0 || Deno.args.includes(name)) seen[name] = await trial();
}
console.log(JSON.stringify(seen, (key, value) => key === "data" ? value.toBase64() : value));
