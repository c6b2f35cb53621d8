import { assert, assertEquals } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertRefused, dev, Folder, PAGE, startServer } from "./harness.ts";
import { hostBuild } from "./static_host.ts";

const DRACO = "npm:draco3dgltf@1.5.9/draco_decoder_gltf.wasm";
const WEBP = "npm:@jsquash/webp@1.5.0/codec/dec/webp_dec.wasm";
const MANIFEST = "npm:draco3dgltf@1.5.9/package.json";

/** It needs the URL to be absolute, and the file to be whole. */
const compile = (specifier: string) =>
  `await WebAssembly.compile(await (await fetch(new URL(import.meta.resolve("${specifier}"))))
    .arrayBuffer())`;

const GAME = {
  "library/deno.json": JSON.stringify({ name: "@me/codec", version: "1.0.0", exports: "./mod.ts" }),
  "library/mod.ts": 'export const loadCodec = () => import("./codec.ts");',
  "library/codec.ts": `export const module = ${compile(DRACO)};`,

  "game/index.html": PAGE,
  "game/deno.json": JSON.stringify({ links: ["../library"] }),
  "game/jobs/worker.ts": `postMessage(String(${compile(WEBP)}));`,
  "game/play.ts": `import { loadCodec } from "jsr:@me/codec";
    const { name } = await (await fetch(import.meta.resolve("${MANIFEST}"))).json();
    const { module } = await loadCodec();
    new Worker(new URL("./jobs/worker.ts", import.meta.url)).onmessage = ({ data }) => {
      document.body.innerHTML = "<output></output>";
      document.body.firstChild.textContent = [name, module, data].join();
    };`,
};

const ANSWER = "draco3dgltf,[object WebAssembly.Module],[object WebAssembly.Module]";

testWith([CHROMIUM], "a game, a library and a worker can fetch a package's file", async (test) => {
  using folder = new Folder(GAME);
  await using browser = await launch();

  await test.step("in a built site under a sub-path", async () => {
    const { out } = await dev(folder, "build", "game");
    assert(/game\.webp_dec-\w{8}\.wasm .* on demand/.test(out), out);
    await using site = hostBuild(folder, "game/dist");
    await using tab = await browser.open(site.url);
    assertEquals(await tab.page.locator("output").innerText(), ANSWER);
    assertEquals(tab.errors, []);
  });

  await test.step("in a served game, which reports a missing one until it is corrected", async () => {
    await using server = await startServer(folder, ["game"]);
    await using tab = await browser.open(server.url);
    assertEquals(await tab.page.locator("output").innerText({ timeout: 90_000 }), ANSWER);

    const banner = tab.page.locator("#basalt-dev-error");
    folder.edit("game/play.ts", "package.json", "pakage.json");
    await banner.getByText("play.ts:2 names npm:draco3dgltf@1.5.9/pakage.json").waitFor();
    folder.edit("game/play.ts", "pakage.json", "package.json");
    await banner.waitFor({ state: "detached" });
    assertEquals(tab.errors, []);
  });
});

Deno.test("build refuses a package file that is not there", async () => {
  using folder = new Folder({ "index.html": PAGE });
  const causes = {
    "npm:draco3dgltf@1.5.9/missing.wasm": "but that package has no such file",
    "npm:draco3dgltf@1.5.9/../1.5.9/package.json": "which leads out of its package",
    "npm:draco3dgltf@99.0.0/package.json": "but Deno cannot install that package",
  };
  for (const [specifier, cause] of Object.entries(causes)) {
    folder.write("play.ts", `\nfetch(import.meta.resolve("${specifier}"));`);
    await assertRefused(folder, ["build"], `play.ts:2 names ${specifier}, ${cause}`);
  }
});

Deno.test("a package's scripts, and files that only unused code names, stay out", async () => {
  using folder = new Folder({
    "index.html": PAGE,
    "play.ts": `console.log(import.meta.resolve("npm:draco3dgltf@1.5.9/draco3dgltf.js"));
      function unused() { fetch(import.meta.resolve("${DRACO}")); }`,
  });
  await dev(folder, "build");
  assertEquals(folder.list("dist").filter((name) => name.includes("draco")), []);
});
