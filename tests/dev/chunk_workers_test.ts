import { assertEquals, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { dev, Folder, PAGE, ROOT, startServer } from "./harness.ts";
import { hostBuild } from "./static_host.ts";

const GAME = {
  "index.html": PAGE,
  "deno.json": JSON.stringify({ links: [ROOT] }),
  "steps.ts": `export const calls = { count: 0 };
    export const steps = {
      name: "steps",
      version: 1,
      materials: [{ name: "lamp", emits: 12 }],
      generateColumn(column) {
        calls.count++;
        for (let z = column.minZ; z < column.minZ + 16; z++) {
          for (let x = column.minX; x < column.minX + 16; x++) {
            column.fill(x, z, 0, 12 + ((x >> 2) + (z >> 3) & 7), "stone");
          }
        }
      },
    };`,
  "chunk_worker.ts": `import { serveChunks } from "jsr:@basalt/voxel";
    import { steps } from "./steps.ts";
    serveChunks({ generators: [steps] });`,
  "play.ts": `import { ChunkStreamer, VoxelWorld } from "jsr:@basalt/voxel";
    import { calls, steps } from "./steps.ts";

    const warnings = [];
    console.warn = (message) => warnings.push(message);

    async function fill(count, start) {
      const blocks = VoxelWorld.endless({ chunksY: 2, terrain: { seed: 1, generator: steps } });
      blocks.edit(-20, 22, 5, "lamp");
      calls.count = 0;
      const options = { viewDistance: 40, mesh: { light: true }, workers: { count, start } };
      const streamer = new ChunkStreamer(options);
      const chunks = [];
      do {
        const { meshed } = streamer.update(blocks, [0, 20, 0], 64);
        chunks.push(...meshed.map((each) => JSON.stringify(each)));
        await new Promise((resolve) => setTimeout(resolve));
      } while (streamer.waiting > 0);
      streamer.dispose();
      return { chunks: chunks.sort(), generated: calls.count };
    }

    const start = () => new Worker(new URL("./chunk_worker.ts", import.meta.url), { type: "module" });
    const alone = await fill(0, start);
    const helped = await fill(2, start);
    const failed = await fill(2, () => new Worker(String("missing.js"), { type: "module" }));
    document.body.innerHTML = "<output></output>";
    document.body.firstChild.textContent = JSON.stringify({
      hasChunks: alone.chunks.length > 40,
      same: [helped, failed].map(({ chunks }) => chunks.join() === alone.chunks.join()),
      generatedHere: [alone, helped, failed].map(({ generated }) => generated > 0),
      warnings,
    });`,
};

async function assertFilled(page: Page): Promise<void> {
  const { warnings, ...result } = JSON.parse(
    await page.locator("output").innerText({ timeout: 90_000 }),
  );
  assertEquals(result, { hasChunks: true, same: [true, true], generatedHere: [true, false, true] });
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], "its module could not be loaded");
}

testWith([CHROMIUM], "chunk workers make the main thread's meshes in a browser", async (test) => {
  using folder = new Folder(GAME);
  await using browser = await launch();

  await test.step("in a built site", async () => {
    await dev(folder, "build");
    await using site = hostBuild(folder, "dist");
    await using tab = await browser.open(site.url);
    await assertFilled(tab.page);
  });

  await test.step("on the dev server", async () => {
    await using server = await startServer(folder, []);
    await using tab = await browser.open(server.url);
    await assertFilled(tab.page);
  });
});
