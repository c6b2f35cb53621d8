import { Game } from "@basalt/core";
import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { pathToFileURL } from "node:url";
import { launch } from "../browser/chromium.ts";
import { slowFrames } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertRefused, dev, Folder, PAGE, type Probe, startProbedGame } from "./harness.ts";
import { hostBuild } from "./static_host.ts";

declare const probe: Probe;

const GAME = { "index.html": PAGE, "play.ts": "console.log(1);" };

function scriptIn(folder: Folder, out: string): string {
  return folder.list(out).find((name) => name.endsWith(".js"))!;
}

Deno.test("a build holds the page, its links and the assets, and prints their sizes", async () => {
  using folder = new Folder({
    ...GAME,
    "index.html": `${PAGE}\n<link rel="stylesheet" href="a.css">\n`,
    "a.css": '@import "css/b.css";',
    "css/b.css": "body { background: url(../sky.svg) }",
    "sky.svg": "<svg/>",
    "notes.txt": "private",
    "assets/maps/one.json": "1".repeat(2500),
    "assets/.DS_Store": "",
  });
  folder.link("assets/notes.txt", "notes.txt");
  const { out, err } = await dev(folder, "build");
  const script = scriptIn(folder, "dist");
  assertEquals(folder.list("dist"), [
    ".basalt-build.json",
    "a.css",
    "assets/maps/one.json",
    "css/b.css",
    script,
    "index.html",
    "sky.svg",
  ]);
  assertStringIncludes(folder.read("dist/index.html"), `src="./${script}"`);
  assert(/assets\/ +2\.5 kB +0\.0 kB gzipped/.test(out), out);
  assertStringIncludes(err, "assets/notes.txt leads out of assets/");

  for (const name of ["index.html", "a.css", "play.ts"]) {
    folder.write(name, `\uFEFF${folder.read(name).replaceAll("\n", "\r\n")}`);
  }
  await dev(folder, "build", "--out", "again");
  assertEquals(folder.list("again"), folder.list("dist"));
  assertEquals(
    folder.read("again/index.html").replaceAll("\r", ""),
    folder.read("dist/index.html"),
  );
});

Deno.test("a build replaces only what an earlier one wrote", async () => {
  using folder = new Folder({ ...GAME, "assets/old/a.txt": "a", "docs/index.html": "mine" });
  const causes = {
    docs: "it has files that no build wrote",
    ".": "it holds the game itself",
    "assets/site": "it is among the game's assets",
    "play.ts/site": "a file is in the way",
  };
  for (const [out, cause] of Object.entries(causes)) {
    await assertRefused(folder, ["build", "--out", out], cause);
  }
  assertEquals(folder.read("docs/index.html"), "mine");

  await dev(folder, "build");
  const first = scriptIn(folder, "dist");
  folder.write("dist/CNAME", "mine");
  folder.write("play.ts", "console.log(2);");
  Deno.removeSync(folder.path("assets/old"), { recursive: true });
  await dev(folder, "build");
  const second = scriptIn(folder, "dist");
  const files = folder.list("dist");
  assert(second !== first);
  assertEquals(files, [".basalt-build.json", "CNAME", second, "index.html"]);

  folder.write("dist/assets/b.txt", "mine");
  folder.write("assets/b.txt", "b");
  folder.write("play.ts", "console.log(3);");
  await assertRefused(folder, ["build"], "assets/b.txt, which no build wrote");
  assertEquals([folder.read("dist/assets/b.txt"), scriptIn(folder, "dist")], ["mine", second]);
});

Deno.test("a game that cannot be built is refused, and the last build stays", async () => {
  using folder = new Folder(GAME);
  await dev(folder, "build");
  const files = folder.list("dist");
  const faults: [name: keyof typeof GAME, text: string, cause: string][] = [
    ["play.ts", "\nconst = 1;", "play.ts:2:7"],
    ["play.ts", 'import "./gone.ts";', "gone.ts"],
    ["play.ts", 'import "node:fs";', "play.ts:1 imports node:fs, which no browser has"],
    ["index.html", "<p>", "has 0 local module scripts"],
    ["index.html", `${PAGE}<img src="/a.png">`, "would break under a sub-path"],
    ["index.html", `${PAGE}<img src="../a.png">`, "is outside the game's folder"],
  ];
  for (const [name, text, cause] of faults) {
    folder.write(name, text);
    await assertRefused(folder, ["build"], cause);
    folder.write(name, GAME[name]);
  }
  assertEquals(folder.list("dist"), files);
});

Deno.test("only --webgpu brings in the WebGPU renderer", async () => {
  using folder = new Folder();
  await dev(folder, "new", ".");
  await dev(folder, "build");
  const script = () => folder.read(`dist/${scriptIn(folder, "dist")}`);
  assertFalse(script().includes("requestAdapter"));
  await dev(folder, "build", "--webgpu");
  assert(script().includes("requestAdapter"));
});

testWith(
  [CHROMIUM],
  "a built site plays under a sub-path, and its save opens in Deno",
  async () => {
    using folder = new Folder();
    await startProbedGame(folder);
    folder.write("assets/motto.txt", "Roll on");
    await dev(folder, "build");
    await using site = hostBuild(folder);
    await using browser = await launch("no adapter", 0.25);
    await using tab = await browser.open(`${site.url}index.html`, slowFrames);
    const { page } = tab;
    await page.waitForFunction("globalThis.probe?.runs");
    const score = await page.evaluate(() => probe.grabGem());
    assert(score > 0);
    await page.getByText(`Score ${score}`).waitFor();
    assertEquals(
      await page.evaluate(async () => (await fetch("assets/motto.txt")).text()),
      "Roll on",
    );
    const { bytes, digest, names } = await page.evaluate(() => probe.save());
    assertEquals(tab.errors, []);
    for (const name of ["collect", "countDown", "Round"]) assert(names.includes(name), `${names}`);

    const { installRules, Round } = await import(pathToFileURL(folder.path("rules.ts")).href);
    using game = Game.boot({ features: [installRules] });
    game.load(new Uint8Array(bytes));
    assertEquals(game.digest(), digest);
    assertEquals(game.world.resource<{ score: number }>(Round).score, score);
  },
);
