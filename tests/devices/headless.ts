import { openDevice as openSoftware } from "@basalt/backend/cpu";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { testWith } from "../browser/requirements.ts";
import { agree, assertAgree, pixelAt } from "./compare.ts";
import { checkContract, EXPECTED_BEHAVIOR } from "./contract.ts";
import { drawnInSoftware, onWebGpu, runChecks, VULKAN } from "./fixtures.ts";
import type { CheckResults } from "./checks.ts";

/** Checks the picture, and gives the kind of device that drew it, and why. */
async function drawerOf({ textures }: Pick<CheckResults, "textures">) {
  assertAgree(textures.pixels, await drawnInSoftware("textures"), textures.backend);
  return [textures.backend, textures.fallbackReason];
}

const HIDE_VULKAN = { VK_ICD_FILENAMES: "/nonexistent", VK_DRIVER_FILES: "/nonexistent" };

testWith(VULKAN, "WebGPU needs no permission, and lets the process end", async () => {
  assertEquals(await drawerOf(await onWebGpu()), ["webgpu", undefined]);
});

Deno.test("with no adapter it draws in software, and says why", async () => {
  const results = await runChecks(["textures"], { ...HIDE_VULKAN, DENO_WEBGPU_BACKEND: "vulkan" });
  assertEquals(await drawerOf(results), ["software", "WebGPU failed: there is no adapter"]);
});

// Without Vulkan, Deno offers Mesa's OpenGL where that is installed, and otherwise nothing.
testWith(VULKAN, "with only the OpenGL adapter it draws in software", async () => {
  const [backend, reason] = await drawerOf(await runChecks(["textures"], HIDE_VULKAN));
  assertEquals(backend, "software");
  assert(/drew nothing in a test frame|no adapter/.test(reason!), reason);
});

testWith(VULKAN, "an adapter that silently drops its draws is passed over", async () => {
  const { backend, fallbackReason } = (await onWebGpu()).droppedDraws;
  assertEquals(backend, "software");
  assertStringIncludes(fallbackReason!, "the adapter drew nothing");
});

Deno.test("the software device keeps the interface's promises", async () => {
  assertEquals(await checkContract(await openSoftware({ width: 3, height: 2 })), EXPECTED_BEHAVIOR);
});

testWith(VULKAN, "Deno's WebGPU keeps the interface's promises", async () => {
  const { devices, leftAShim } = (await onWebGpu()).contract;
  const expected = {
    backend: "webgpu",
    fixedResolution: true,
    contract: EXPECTED_BEHAVIOR,
  } as const;
  assertEquals(devices, [expected, expected]);
  assertFalse(leftAShim);
});

testWith(VULKAN, "edges are smoothed only when that is asked for", async () => {
  const { plain, smoothed } = (await onWebGpu()).shades;
  assertEquals(plain, 2);
  assert(smoothed > 2);
});

testWith(VULKAN, "a second device draws a skeleton's new pose", async () => {
  const { straight, bent } = (await onWebGpu()).skeleton;
  assertFalse(agree(straight, bent));
});

testWith(VULKAN, "its renderer post-processes one frame after another", async () => {
  const { isWebGl, red, blue, afterwards } = (await onWebGpu()).postProcessing;
  assertFalse(isWebGl);
  assertEquals(pixelAt(red, 75, 50), [0, 255, 255, 255]);
  assertEquals(pixelAt(blue, 75, 50), [255, 255, 0, 255]);
  assertAgree(afterwards, await drawnInSoftware("fog"), "afterwards");
});
