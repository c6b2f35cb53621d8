import * as headless from "@basalt/backend";
import * as cpu from "@basalt/backend/cpu";
import * as web from "@basalt/backend/web";
import * as webGpu from "@basalt/backend/web-gpu";
import { assert, assertEquals, assertRejects } from "@std/assert";
import { bundle } from "../browser/site.ts";

const canvas = { width: 300, height: 150, getContext: () => null };

Deno.test("every entry can stand in for the default one", () => {
  const entries: (typeof headless)[] = [headless, cpu, web, webGpu];
  for (const entry of entries) assertEquals(Object.keys(entry), ["openDevice"]);
});

Deno.test("every entry refuses a bad size or option", async () => {
  const entries = [[headless, {}], [cpu, {}], [web, { canvas }], [webGpu, { canvas }]] as const;
  for (const [{ openDevice }, needed] of entries) {
    const refuses = (options: object, cause: string) =>
      assertRejects(
        () => openDevice({ ...needed, width: 8, height: 8, ...options }),
        Error,
        `Cannot open a device: ${cause}`,
      );
    for (const size of [0, -1, 1.5, NaN, 8193, "8"]) {
      await refuses({ width: size }, "width must be a whole number of pixels from 1 to 8192");
      await refuses({ height: size }, "height must be a whole number of pixels from 1 to 8192");
    }
    await refuses({ antialias: 4 }, "antialias must be true or false");
    await refuses({ antiAlias: true }, 'there is no option "antiAlias"');
  }
});

Deno.test("the browser entries need a canvas, and the others refuse one", async () => {
  for (const { openDevice } of [web, webGpu]) {
    await assertRejects(() => openDevice({ width: 8, height: 8 }), Error, "canvas must be");
  }
  for (const { openDevice } of [headless, cpu]) {
    await assertRejects(() => openDevice({ canvas }), Error, '"@basalt/backend/web"');
  }
});

Deno.test("a browser bundle carries only the backends that its entry tries", async () => {
  // Text that survives minifying. The default entry shows that the rasteriser's would be found.
  const marks = { webgl: "THREE.WebGLRenderer", webgpu: "createRenderPipeline", cpu: '"software"' };
  const contents = async (entry: string) => {
    const code = await bundle(new URL(import.meta.resolve(`@basalt/backend${entry}`)));
    const found = Object.entries(marks).filter(([, mark]) => code.includes(mark));
    return { backends: found.map(([backend]) => backend), bytes: code.length };
  };
  const [inWeb, inWebGpu, inDefault] = await Promise.all(["/web", "/web-gpu", ""].map(contents));
  assertEquals(inWeb.backends, ["webgl"]);
  assert(inWeb.bytes < 600_000, `/web is ${inWeb.bytes} bytes`);
  assertEquals(inWebGpu.backends, ["webgl", "webgpu"]);
  assert(inDefault.backends.includes("cpu"));
});

Deno.test("the devices carry no post-processing, and that carries no WebGPU", async () => {
  const [devices, effects] = await Promise.all(
    ["@basalt/backend", "@basalt/render/effects"].map((entry) =>
      bundle(new URL(import.meta.resolve(entry)))
    ),
  );
  for (const mark of ["reinhard", "secondBounds"]) {
    assertEquals([devices.includes(mark), effects.includes(mark)], [false, true], mark);
  }
  assert(!effects.includes("createRenderPipeline"));
});

Deno.test("the effects bundle no voxel code", async () => {
  const entries = ["@basalt/render/effects", "@basalt/render/voxel"];
  const codes = await Promise.all(
    entries.map((entry) => bundle(new URL(import.meta.resolve(entry)))),
  );
  assertEquals(codes.map((code) => code.includes('viewDistance"')), [false, true]);
});
