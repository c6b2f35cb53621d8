import { assert, assertEquals } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertRefused, dev, Folder, PAGE, startServer } from "./harness.ts";
import { hostBuild } from "./static_host.ts";

const GAME = {
  "library/deno.json": JSON.stringify({ name: "@me/bells", version: "1.0.0", exports: "./mod.ts" }),
  "library/mod.ts": 'export const bell = new URL("./bell.ogg", import.meta.url);',
  "library/bell.ogg": "bell",

  "common/sounds/hit #1.wav": "hit",
  "common/sounds/theme.mp3": "theme",
  "common/sounds/unused.wav": "unused",
  "common/sounds.ts": `export const hit = import.meta.resolve("./sounds/hit%20%231.wav");
    export const theme = new URL("./sounds/theme.mp3", import.meta.url).href;
    export const step = import.meta.resolve("./assets/step.wav");`,

  "game/index.html": PAGE,
  "game/deno.json": JSON.stringify({ links: ["../library"] }),
  "game/assets/step.wav": "step",
  "game/play.ts": `import { bell } from "jsr:@me/bells";
    import { hit, step, theme } from "../common/sounds.ts";
    const answers = [];
    for (const url of [hit, theme, bell, step]) {
      const response = await fetch(url);
      answers.push(await response.text(), response.headers.get("content-type"));
    }
    globalThis.answers = answers;
    document.body.innerHTML = "<output></output>";
    document.body.firstChild.textContent = answers.filter((_, at) => at % 2 === 0).join();`,
};

testWith([CHROMIUM], "a module's sounds are published, wherever it is", async (test) => {
  using folder = new Folder(GAME);
  await using browser = await launch();

  await test.step("in a built site under a sub-path", async () => {
    const { out } = await dev(folder, "build", "game");
    assert(/^ {2}sounds /m.test(out), out);
    assertEquals(
      folder.list("game/dist").filter((name) => /\.(wav|ogg|mp3)$/.test(name))
        .map((name) => name.replace(/-\w{8}/, "")),
      ["assets/step.wav", "game.bell.ogg", "game.hit__1.wav", "game.theme.mp3"],
    );
    await using site = hostBuild(folder, "game/dist");
    await using tab = await browser.open(site.url);
    assertEquals(await tab.page.locator("output").innerText(), "hit,theme,bell,step");
    assertEquals(tab.errors, []);
  });

  await test.step("in a served game, which follows a sound that changes or is missing", async () => {
    await using server = await startServer(folder, ["game"]);
    await using tab = await browser.open(server.url);
    const { page } = tab;
    await page.getByText("hit,theme,bell,step").waitFor({ timeout: 90_000 });
    assertEquals(
      await page.evaluate("answers.filter((_, at) => at % 2 === 1)"),
      ["audio/wav", "audio/mpeg", "audio/ogg", "audio/wav"],
    );

    folder.edit("common/sounds/theme.mp3", "theme", "march");
    await page.getByText("hit,march,bell,step").waitFor();

    const banner = page.locator("#basalt-dev-error");
    Deno.removeSync(folder.path("common/sounds/theme.mp3"));
    await banner.getByText("sounds.ts:2 names the sound ./sounds/theme.mp3").waitFor();
    folder.write("common/sounds/theme.mp3", "waltz");
    await page.getByText("hit,waltz,bell,step").waitFor();
    await banner.waitFor({ state: "detached" });
    assertEquals(tab.errors, []);
  });
});

Deno.test("build refuses a sound that is missing or private", async () => {
  using folder = new Folder({ "index.html": PAGE, ".drafts/a.wav": "", "notes.txt": "" });
  folder.link("notes.wav", "notes.txt");
  const causes = {
    "./missing.ogg": "does not exist",
    "./.drafts/a.wav": "is a dot file, or in a dot folder",
    "./notes.wav": "is a link to another kind of file",
  };
  for (const [path, cause] of Object.entries(causes)) {
    folder.write("play.ts", `\nfetch(import.meta.resolve("${path}"));`);
    await assertRefused(folder, ["build"], `play.ts:2 names the sound ${path}, which ${cause}`);
  }
});
