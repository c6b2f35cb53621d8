import { assert, assertEquals, assertFalse } from "@std/assert";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { dev, Folder, PAGE, ROOT, startServer } from "./harness.ts";
import { hostBuild } from "./static_host.ts";

declare const loaders: Record<string, () => Promise<unknown>>;

const GAME = {
  "index.html": PAGE,
  "deno.json": JSON.stringify({ links: [ROOT] }),
  "assets/motto.txt": "Roll on",
  "counter.ts": "export const counter = { value: 0 };",
  "a/state.ts": "export const list = [];",
  "b/state.ts": "export const list = [];",
  "levels/the #1 cave.ts": `import { counter } from "../counter.ts";
    import { VoxelWorld } from "jsr:@basalt/voxel";
    export async function enter() {
      const motto = await (await fetch(new URL("assets/motto.txt", import.meta.url))).text();
      return ["CAVE LEVEL", counter.value, VoxelWorld.name, motto];
    }`,
  "play.ts": `import { counter } from "./counter.ts";
    counter.value++;
    globalThis.loaders = {
      level: async () => (await import("./levels/the %231 cave.ts")).enter(),
      async commonJs() {
        const jpeg = await import("npm:jpeg-js@^0.4.4");
        return [typeof jpeg.decode, typeof jpeg.default.decode];
      },
      module: async () => typeof (await import("npm:fast-png@^8.0.0")).decode,
      twins: async () => (await import("./a/state.ts")).list === (await import("./b/state.ts")).list,
    };
    document.body.textContent = "first";`,
};

/** For each loader, what it gives, and text that only the code behind it has. */
const EXPECTED: [loader: string, result: unknown, marks: string[]][] = [
  ["level", ["CAVE LEVEL", 1, "VoxelWorld", "Roll on"], ["CAVE LEVEL", "VoxelMaterials"]],
  ["commonJs", ["function", "function"], ["SOI not found"]],
  ["module", "function", ["wrong PNG signature"]],
  ["twins", false, []],
];

/** The text of all the scripts that a page has downloaded. */
function downloadedBy(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const urls = performance.getEntriesByType("resource").map(({ name }) => name);
    const scripts = urls.filter((url) => new URL(url).pathname.endsWith(".js"));
    return (await Promise.all(scripts.map(async (url) => (await fetch(url)).text()))).join();
  });
}

async function assertLoadsOnDemand(page: Page): Promise<void> {
  await page.getByText("first").waitFor();
  for (const [loader, result, marks] of EXPECTED) {
    const before = await downloadedBy(page);
    assertEquals(await page.evaluate((name) => loaders[name](), loader), result);
    const after = await downloadedBy(page);
    for (const mark of marks) {
      assertFalse(before.includes(mark), `${mark} came before it was needed`);
      assert(after.includes(mark), `${mark} never came`);
    }
  }
}

testWith([CHROMIUM], "a dynamic import is downloaded only when it runs", async (test) => {
  using folder = new Folder(GAME);
  await using browser = await launch();

  await test.step("in a built site", async () => {
    await dev(folder, "build");
    await using site = hostBuild(folder);
    await using tab = await browser.open(site.url);
    await assertLoadsOnDemand(tab.page);
    assertEquals(tab.errors, []);
  });

  await test.step("in a served game, whose chunks run again after an edit", async () => {
    await using server = await startServer(folder, []);
    await using tab = await browser.open(server.url);
    const { page } = tab;
    await assertLoadsOnDemand(page);
    folder.edit("play.ts", '"first"', '"second"');
    await page.getByText("second").waitFor();
    assertEquals(await page.evaluate(() => loaders.level()), EXPECTED[0][1]);
    assertEquals(tab.errors, []);

    folder.edit("counter.ts", "export", '\n\nthrow new Error("no count");\nexport');
    await page.getByText("counter.ts:3:7").waitFor();
  });
});

Deno.test("a built script's name changes only with its own code or with what it leads to", async () => {
  using folder = new Folder({
    "index.html": PAGE,
    "play.ts": 'import("./level.ts"); import("./music.ts");',
    "level.ts": 'new Worker(new URL("./mesher.ts", import.meta.url));',
    "mesher.ts": "postMessage(1);",
    "music.ts": "console.log(1);",
  });
  await dev(folder, "build");
  const before = folder.list("dist");
  folder.write("mesher.ts", "postMessage(2);");
  await dev(folder, "build");
  const renamed = folder.list("dist").filter((name) => !before.includes(name));
  assertEquals(renamed.map((name) => name.split("-")[0]), ["game", "game.level", "game.mesher"]);
  assertEquals(folder.list("dist").length, before.length);
});
