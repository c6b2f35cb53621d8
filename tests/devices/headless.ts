import { openDevice } from "@basalt/backend";
import { openDevice as openSoftware } from "@basalt/backend/cpu";
import { WebGLRenderer } from "@basalt/render/three";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { fileURLToPath } from "node:url";
// @ts-types="@types/three/tsl"
import { pass, vec4 } from "three/tsl";
// @ts-types="@types/three/webgpu"
import { RenderPipeline, WebGPURenderer } from "three/webgpu";
import { testWith } from "../browser/requirements.ts";
import { agree, assertAgree, pixelAt } from "./compare.ts";
import { CONDUCT, conductOf } from "./conduct.ts";
import { drawnInSoftware, SIZE, VULKAN } from "./fixtures.ts";
import { box, cameraAt, daylight, limb, sceneOf, unlit } from "./props.ts";
import { drawScene } from "./scenes.ts";

/** What a process of its own gets and draws, with no permissions. It must end by itself. */
async function drawInProcess(env: Record<string, string>) {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", fileURLToPath(new URL("draw_once.ts", import.meta.url))],
    env,
    signal: AbortSignal.timeout(60_000),
  }).output();
  assert(success, new TextDecoder().decode(stderr));
  const { backend, fallbackReason, data } = JSON.parse(new TextDecoder().decode(stdout));
  assertAgree(
    { ...SIZE, data: Uint8Array.fromBase64(data) },
    await drawnInSoftware("textures"),
    backend,
  );
  return [backend, fallbackReason];
}

const HIDE_VULKAN = { VK_ICD_FILENAMES: "/nonexistent", VK_DRIVER_FILES: "/nonexistent" };

testWith(VULKAN, "WebGPU needs no permission, and lets the process end", async () => {
  assertEquals(await drawInProcess({}), ["webgpu", undefined]);
});

Deno.test("with no adapter it draws in software, and says why", async () => {
  assertEquals(
    await drawInProcess({ ...HIDE_VULKAN, DENO_WEBGPU_BACKEND: "vulkan" }),
    ["software", "WebGPU failed: there is no adapter"],
  );
});

// Without Vulkan, Deno offers Mesa's OpenGL where that is installed, and otherwise nothing.
testWith(VULKAN, "with only the OpenGL adapter it draws in software", async () => {
  const [backend, reason] = await drawInProcess(HIDE_VULKAN);
  assertEquals(backend, "software");
  assert(/drew nothing in a test frame|no adapter/.test(reason), reason);
});

testWith(VULKAN, "an adapter that silently drops its draws is passed over", async () => {
  const { drawIndexed } = GPURenderPassEncoder.prototype;
  GPURenderPassEncoder.prototype.drawIndexed = () => {};
  try {
    await using device = await openDevice(SIZE);
    assertEquals(device.backend, "software");
    assertStringIncludes(device.fallbackReason!, "the adapter drew nothing");
  } finally {
    GPURenderPassEncoder.prototype.drawIndexed = drawIndexed;
  }
});

Deno.test("the software device keeps the interface's promises", async () => {
  assertEquals(await conductOf(await openSoftware({ width: 3, height: 2 })), CONDUCT);
});

testWith(VULKAN, "Deno's WebGPU keeps the interface's promises", async () => {
  for (const antialias of [false, true]) {
    const device = await openDevice({ width: 3, height: 2, antialias });
    assertEquals([device.backend, device.fixedResolution], ["webgpu", true]);
    assertEquals(await conductOf(device), CONDUCT);
  }
  assertFalse("requestAnimationFrame" in globalThis);
});

testWith(VULKAN, "edges are smoothed only when that is asked for", async () => {
  const shades = async (antialias?: boolean) => {
    await using device = await openDevice({ ...SIZE, antialias });
    device.render(sceneOf(box(unlit(0), [0, 0, 0])), cameraAt());
    return new Set(new Uint32Array((await device.readPixels()).data.buffer)).size;
  };
  assertEquals(await shades(), 2);
  assert(await shades(true) > 2);
});

testWith(VULKAN, "a second device draws a skeleton's new pose", async () => {
  const { mesh, elbow } = limb(), scene = sceneOf(...daylight(), mesh);
  const shoot = async () => {
    await using device = await openDevice(SIZE);
    device.render(scene, cameraAt());
    return await device.readPixels();
  };
  const straight = await shoot();
  elbow.rotation.z = 1.2;
  assertFalse(agree(straight, await shoot()));
});

testWith(VULKAN, "its renderer post-processes one frame after another", async () => {
  await using device = await openDevice(SIZE);
  assertEquals(device.rendererAs(WebGLRenderer), undefined);
  const material = unlit(0xff0000), scene = sceneOf(box(material, [0, 0.5, 0], 2));
  const inverted = vec4(pass(scene, cameraAt()).rgb.oneMinus(), 1);
  const pipeline = new RenderPipeline(device.rendererAs(WebGPURenderer)!, inverted);
  pipeline.render();
  assertEquals(pixelAt(await device.readPixels(), 75, 50), [0, 255, 255, 255]);
  material.color.set(0x0000ff);
  pipeline.render();
  assertEquals(pixelAt(await device.readPixels(), 75, 50), [255, 255, 0, 255]);
  assertAgree(await drawScene(device, "fog"), await drawnInSoftware("fog"), "afterwards");
});
