/** Compressed models in Chromium, from the dev server and from a built site. */
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { existsSync } from "node:fs";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { serve, type Site } from "../browser/site.ts";
import { dev, Folder, ROOT, startServer } from "../dev/harness.ts";
import { banner } from "../gltf/banner.ts";
import { type Compression, optimize } from "../gltf/optimize.ts";

const MODELS: Record<string, Compression> = {
  plain: {},
  draco: { geometry: "draco" },
  meshopt: { geometry: "meshopt" },
  webp: { webp: true },
};

/** `colorsOf` draws a model, and gives the strongest colour of its top and of its bottom. */
const GAME = `
  import { openDevice } from "@basalt/backend";
  import { loadAssets } from "@basalt/render/gltf";
  import * as THREE from "@basalt/render/three";

  const canvas = document.body.appendChild(document.createElement("canvas"));
  const device = await openDevice({ canvas, width: 64, height: 64 });
  const camera = new THREE.OrthographicCamera(-1.2, 1.2, 1.2, -1.2, -5, 5);
  globalThis.colorsOf = async (name) => {
    const assets = await loadAssets({ models: { it: "assets/" + name + ".glb" } });
    device.render(new THREE.Scene().add(assets.model("it"), new THREE.AmbientLight(0xffffff, 3)), camera);
    const { data } = await device.readPixels();
    return [16, 48].map((y) => {
      const pixel = data.subarray((y * 64 + 32) * 4);
      return ["red", "green", "blue"].filter((_, channel) => pixel[channel] > 128).join();
    });
  };
  document.body.append("Ready");`;

declare function colorsOf(name: string): Promise<string[]>;

async function writeGame(folder: Folder): Promise<void> {
  const imports = Object.fromEntries(
    ["backend", "render"].map((name) => [`@basalt/${name}`, `jsr:@basalt/${name}`]),
  );
  folder.write("deno.json", JSON.stringify({ links: [ROOT], imports }));
  folder.write("play.js", GAME);
  folder.write(
    "index.html",
    '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./play.js"></script>',
  );
  Deno.mkdirSync(folder.path("assets"));
  for (const [name, compression] of Object.entries(MODELS)) {
    Deno.writeFileSync(folder.path(`assets/${name}.glb`), await optimize(banner(), compression));
  }
}

function serveBuilt(folder: Folder): Site {
  return serve(({ url }) => {
    const path = folder.path(`dist/${new URL(url).pathname.slice(1) || "index.html"}`);
    if (!existsSync(path)) return new Response(null, { status: 404 });
    const type = path.endsWith(".js") ? "text/javascript" : "text/html";
    return new Response(Deno.readFileSync(path), { headers: { "content-type": type } });
  });
}

/** Text that only each decoder's script has. */
const DECODER_MARKS = {
  draco: "emscripten_bind_Decoder",
  meshopt: "meshopt_decodeVertexBuffer",
  webp: "webp_dec.wasm",
};

/** Draws each model, and checks that its decoder is downloaded then and no sooner. */
async function drawEach(page: Page): Promise<void> {
  const scripts: Promise<string>[] = [];
  const wasmUrls: string[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".wasm")) wasmUrls.push(response.url());
    if (response.request().resourceType() === "script") scripts.push(response.text());
  });
  await page.reload();
  await page.getByText("Ready").waitFor({ timeout: 120_000 });
  const needed: string[] = [];
  for (const name of Object.keys(MODELS)) {
    assertEquals(await page.evaluate((name) => colorsOf(name), name), ["red", "blue"], name);
    if (name !== "plain") needed.push(name);
    const code = (await Promise.all(scripts)).join();
    const downloaded = Object.entries(DECODER_MARKS).filter(([, mark]) => code.includes(mark));
    assertEquals(downloaded.map(([decoder]) => decoder), needed);
    // meshopt's WebAssembly is inside its script.
    assertEquals(wasmUrls.length, needed.filter((decoder) => decoder !== "meshopt").length);
  }
}

testWith([CHROMIUM], "a page downloads a decoder only when a model needs it", async (test) => {
  using folder = new Folder();
  await writeGame(folder);
  await using browser = await launch();

  await test.step("from the dev server", async () => {
    await using server = await startServer(folder, []);
    await using tab = await browser.open(server.url);
    await tab.page.getByText("Ready").waitFor({ timeout: 120_000 });
    await drawEach(tab.page);
    assertEquals(tab.errors, []);
  });

  await dev(folder, "build");
  await using site = serveBuilt(folder);
  await test.step("from a built site", async () => {
    await using tab = await browser.open(site.url);
    await tab.page.getByText("Ready").waitFor();
    await drawEach(tab.page);
    assertEquals(tab.errors, []);
  });

  await test.step("and names one that fails to download", async () => {
    await using tab = await browser.open(site.url);
    await tab.page.getByText("Ready").waitFor();
    await tab.page.route("**/*.js", (route) => route.abort());
    const message = await tab.page.evaluate(() => colorsOf("draco").catch(String));
    assert(typeof message === "string");
    assertStringIncludes(message, '"assets/draco.glb": the Draco decoder could not be loaded');
  });

  await test.step("and downloads its WebAssembly again after a failure", async () => {
    await using tab = await browser.open(site.url);
    await tab.page.getByText("Ready").waitFor();
    await tab.page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
    const draw = () => tab.page.evaluate(() => colorsOf("webp").catch(String));
    assertStringIncludes(String(await draw()), "the WebP decoder could not be loaded");
    assertEquals(await draw(), ["red", "blue"]);
  });
});
