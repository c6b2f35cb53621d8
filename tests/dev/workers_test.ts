import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertRefused, dev, Folder, PAGE, ROOT, startServer } from "./harness.ts";
import { hostBuild } from "./static_host.ts";

const GAME = {
  "library/deno.json": JSON.stringify({ name: "@me/jobs", version: "1.0.0", exports: "./mod.ts" }),
  "library/mod.ts": `export const startJob = () =>
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });`,
  "library/worker.ts": 'if (import.meta.main) postMessage("of a package");',

  "game/index.html": PAGE,
  "game/deno.json": JSON.stringify({ links: [ROOT, "../library"] }),
  "game/assets/motto.txt": "Roll on",
  "game/assets/plain.js": "postMessage(typeof importScripts() + ' in a classic worker');",
  "game/worker.ts": `import { Game } from "jsr:@basalt/core";
    import { encode } from "npm:fast-png@^8.0.0";
    const game: Game = Game.boot({ features: [] });
    game.step(3);
    const { decode } = await import("npm:jpeg-js@^0.4.4");
    const motto = await (await fetch(new URL("assets/motto.txt", import.meta.url))).text();
    postMessage([game.world.tick, typeof encode, typeof decode, motto]);`,
  "game/world/start.ts": `export const startMesher = () =>
    new Worker(new URL("./worker.ts", import.meta.url).href, { name: "mesher" });`,
  "game/world/worker.ts": `const inner = new Worker(import.meta.resolve("./deep/inner.ts"));
    inner.onmessage = ({ data }) => postMessage([self.name, data]);`,
  "game/world/deep/word.ts": 'export const word = "stone";',
  "game/world/deep/inner.ts": `import { word } from "./word.ts";
    if (self.name) postMessage(word);
    else new Worker(new URL("inner.ts", import.meta.url), { name: "again" }).onmessage =
      ({ data }) => postMessage(data);`,
  "game/shared.ts": "onconnect = ({ ports }) => ports[0].postMessage([self.name, !!import.meta]);",
  "game/play.ts": `import { startJob } from "jsr:@me/jobs";
    import { startMesher } from "./world/start.ts";
    /*! new Worker(new URL("./in_a_comment.ts", import.meta.url)) */
    globalThis.text = 'new Worker(new URL("./in_a_string.ts", import.meta.url))';
    const workers = [
      new Worker(new URL("./worker.ts", import.meta.url)),
      startMesher(),
      startJob(),
      new SharedWorker(new URL("./shared.ts", import.meta.url), "shared").port,
      new Worker(new URL("./assets/plain.js", import.meta.url)),
    ];
    const answers = await Promise.all(workers.map((worker) => new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    })));
    document.body.innerHTML = "<output></output>";
    document.body.firstChild.textContent = JSON.stringify(answers);`,
};

async function assertAnswers(page: Page, word: string): Promise<void> {
  const output = page.locator("output", { hasText: word });
  assertEquals(JSON.parse(await output.innerText({ timeout: 90_000 })), [
    [3, "function", "function", "Roll on"],
    ["mesher", word],
    "of a package",
    ["shared", true],
    "undefined in a classic worker",
  ]);
  assertStringIncludes(await page.evaluate("text"), '"./in_a_string.ts"');
}

testWith([CHROMIUM], "workers are bundled, wherever they are started", async (test) => {
  using folder = new Folder(GAME);
  await using browser = await launch();

  await test.step("in a built site under a sub-path", async () => {
    await dev(folder, "build", "game");
    await using site = hostBuild(folder, "game/dist");
    await using tab = await browser.open(site.url);
    await assertAnswers(tab.page, "stone");
    assertEquals(tab.errors, []);
  });

  await test.step("in a served game, which follows their files", async () => {
    await using server = await startServer(folder, ["game"]);
    await using tab = await browser.open(server.url);
    const { page } = tab;
    await assertAnswers(page, "stone");
    await page.evaluate("globalThis.isSamePage = true");
    folder.edit("game/world/deep/word.ts", "stone", "sand");
    await assertAnswers(page, "sand");

    const banner = page.locator("#basalt-dev-error");
    folder.edit("game/world/start.ts", "./worker.ts", "./new/worker.ts");
    await banner.getByText("world/start.ts:2 starts a worker from ./new/worker.ts").waitFor();
    folder.write("game/world/new/worker.ts", "\nconst = 1;");
    await banner.getByText("world/new/worker.ts:2:7").waitFor();
    folder.write("game/world/new/worker.ts", 'postMessage([self.name, "clay"]);');
    await assertAnswers(page, "clay");
    assertEquals([await banner.count(), await page.evaluate("isSamePage")], [0, true]);
    assertEquals(tab.errors, []);
  });
});

Deno.test("build refuses a worker that is missing, or that no browser can run", async () => {
  using folder = new Folder({
    "index.html": PAGE,
    "play.ts": 'import "./jobs/start.ts";',
    "jobs/start.ts": '\nnew Worker(new URL("./worker.ts", import.meta.url));',
  });
  const missing = "jobs/start.ts:2 starts a worker from ./worker.ts, which is not a file";
  await assertRefused(folder, ["build"], missing);
  folder.write("jobs/worker.ts", 'import "node:fs";');
  await assertRefused(folder, ["build"], "jobs/worker.ts:1 imports node:fs, which no browser has");
});

Deno.test("a module that no worker of the page runs stays out of the site", async () => {
  using folder = new Folder({
    "index.html": PAGE,
    "play.ts": `console.log(new URL("./server.ts", import.meta.url));
      function unused() { new Worker(new URL("./server.ts", import.meta.url)); }`,
    "server.ts": 'console.log("SECRET");',
  });
  await dev(folder, "build");
  assertFalse(folder.list("dist").some((name) => folder.read(`dist/${name}`).includes("SECRET")));
});
