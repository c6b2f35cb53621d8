import { assertEquals, assertStringIncludes } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { assertRefused, Folder, PAGE, ROOT, startServer } from "./harness.ts";

Deno.test("build refuses the imports that the bundler would take and Deno would not", async () => {
  using folder = new Folder({
    "index.html": PAGE,
    "hud.ts": "console.log(1);",
    "style.css": "p { color: red }",
    "level.json": "{}",
  });
  const mistakes = {
    "./hud": "which is not a file. Give the file's whole name",
    "./style.css": "which is a stylesheet. Link it from index.html",
    "./level.json": "which Deno cannot load",
  };
  for (const [name, why] of Object.entries(mistakes)) {
    folder.write("play.ts", `\nimport "${name}";`);
    await assertRefused(folder, ["build"], `play.ts:2 imports ${name}, ${why}`);
  }
});

testWith([CHROMIUM], "a served game's mistakes show with their place in its files", async () => {
  using folder = new Folder({
    "index.html": PAGE,
    "deno.json": JSON.stringify({ links: [ROOT] }),
    "rules.ts": '\n\nexport function fall() {\n  throw new Error("fell");\n}',
    "play.ts": `import { fall } from "./rules";
      import { Game, Schedules } from "jsr:@basalt/core";
      import { play, useWorld } from "jsr:@basalt/ui";
      import { h } from "npm:preact@^11.2.0";
      const Hud = () => h("p", null, useWorld((world) => world.tick), { score: 1 }, h("br", null));
      const view = () => ({ draw() {}, resize() {} });
      const game = Game.boot({ features: [(game) => game.addSystem(Schedules.update, fall)] });
      await play({ game, open: () => ({}), view, hud: null && h(Hud, null) });`,
  });
  await using server = await startServer(folder, []);
  await using browser = await launch();
  await using tab = await browser.open(server.url);
  const banner = tab.page.locator("#basalt-dev-error");
  assertStringIncludes(await banner.innerText(), "play.ts:1 imports ./rules, which is not a file");

  folder.edit("play.ts", '"./rules"', '"./rules.ts"');
  await tab.page.locator(".basalt-error", { hasText: "at fall (rules.ts:4:9)" }).waitFor();
  assertEquals(await banner.count(), 0);

  folder.edit("rules.ts", "throw", "return");
  folder.edit("play.ts", "null && ", "");
  await tab.page.getByText("Cannot show the HUD: a child may be an object").waitFor();
});
