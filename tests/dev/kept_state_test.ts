import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { openEditedGame } from "./edited_game.ts";
import type { Probe } from "./harness.ts";

declare const probe: Probe;

testWith([CHROMIUM], "no edit loses the game's state unasked", async (test) => {
  await using game = await openEditedGame();
  const { page, panel, folder, edit, rerun, showsLine } = game;
  const score = await page.evaluate(() => probe.grabGem());
  const click = (name: string) => panel.getByRole("button", { name }).click();

  async function assertKept(): Promise<void> {
    await page.getByText(`Score ${score}`, { exact: true }).waitFor();
    assertEquals(await page.getByRole("alert").allInnerTexts(), []);
  }

  /** Makes a change that reloads the page. */
  async function assertKeptAcrossReload(change: () => unknown): Promise<void> {
    await page.evaluate("globalThis.isOldPage = true");
    await change();
    await page.waitForFunction("!globalThis.isOldPage && globalThis.probe?.runs > 0");
    await assertKept();
  }

  await test.step("an unregistered resource is reported at once, and kept", async () => {
    await rerun(() =>
      edit(
        [
          "rules.ts",
          "export class Round",
          "export class Coins {\n  count = 0;\n}\nexport class Round",
        ],
        ["rules.ts", "  game.addState", "  game.world.insert(new Coins());\n  game.addState"],
        [
          "rules.ts",
          "export function install",
          "globalThis.Coins = Coins;\nexport function install",
        ],
      )
    );
    await showsLine(panel, "rules.ts", "new Coins()");
    await showsLine(panel, "rules.ts", "class Coins");
    await page.evaluate("probe.game.world.resource(Coins).count = 5");
    await rerun(() => edit(["rules.ts", "{ Round }", "{ Round, Coins }"]));
    await assertKept();
    assertEquals(await page.evaluate("probe.game.world.resource(Coins).count"), 5);
  });

  await test.step("so are a component, an event and a nested value that play adds", async () => {
    const added = `class Shield { hits = 0; }
      class Rang {}
      class Purse { cents = 0; }
      globalThis.Shield = Shield;
      globalThis.upgrade = (world) => {
        world.add(world.single(Ball), Object.assign(new Shield(), { hits: 2 }));
        world.emit(new Rang());
        world.resource(Coins).purse = Object.assign(new Purse(), { cents: 7 });
      };\n`;
    await rerun(() => edit(["rules.ts", "function setUp", `${added}function setUp`]));
    await page.evaluate("upgrade(probe.game.world)");
    for (const name of ["Shield", "Rang", "Purse"]) {
      await showsLine(panel, "rules.ts", `new ${name}()`);
    }
    await rerun(() => edit(["rules.ts", "Coins }", "Coins, Shield, Rang, Purse }"]));
    await assertKept();
    const read =
      "[probe.game.world.single(Shield).hits, probe.game.world.resource(Coins).purse.cents]";
    assertEquals(await page.evaluate(read), [2, 7]);
  });

  await test.step("a renamed tag is reported, and the old game plays on", async () => {
    await rerun(() => edit(["rules.ts", 'tag("Gem")', 'tag("Jewel")']));
    assertStringIncludes(await panel.innerText(), 'the component "Gem", which this game does not');
    await rerun(() => edit(["rules.ts", 'tag("Jewel")', 'tag("Gem")']));
    await assertKept();
  });

  await test.step("a first import of preact/hooks keeps it", async () => {
    await assertKeptAcrossReload(() =>
      edit(
        ["hud.tsx", "import { Round", 'import { useState } from "preact/hooks";\nimport { Round'],
        ["hud.tsx", "  const score", "  useState(0);\n  const score"],
      )
    );
  });

  await test.step("a new image in the CSS keeps it, with 16 MB of blocks", async () => {
    await page.evaluate(
      "probe.game.world.resource(Coins).blocks = new Uint8Array(2 ** 24).fill(3)",
    );
    folder.write("sky.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>');
    await assertKeptAcrossReload(() =>
      edit(["style.css", ".gems {", ".gems {\n  background: url(sky.svg);"])
    );
    assertEquals(await page.evaluate("probe.game.world.resource(Coins).blocks.at(-1)"), 3);
    await page.evaluate("delete probe.game.world.resource(Coins).blocks");
  });

  await test.step("the page says when the server is gone, and a restart keeps it", async () => {
    const gone = page.getByText("The dev server is gone");
    await game.stopServer();
    await gone.waitFor();
    edit(["index.html", "<title>", "<title>New "]);
    await assertKeptAcrossReload(game.startServer);
    assertEquals(await gone.count(), 0);
  });

  await test.step("it outlasts reloads into code that does not start", async () => {
    await game.stopServer();
    const undo = edit(["play.tsx", "const controls", "null.start();\nconst controls"]);
    edit(["index.html", "New ", "Broken "]);
    await game.startServer();
    await game.banner.waitFor();
    edit(["index.html", "Broken ", "Still broken "]);
    await page.waitForFunction(() => document.title.startsWith("Still"));
    await game.banner.waitFor();
    undo();
    await assertKept();
  });

  await test.step("after a reload, a renamed tag can be left behind", async () => {
    await game.stopServer();
    edit(["rules.ts", 'tag("Gem")', 'tag("Jewel")'], ["index.html", "Still broken ", ""]);
    await game.startServer();
    await click("Continue without Gem");
    await assertKept();
  });

  await test.step("a reload that the user asks for starts afresh", async () => {
    assert(score > 0);
    await page.reload();
    await page.getByText("Score 0", { exact: true }).waitFor();
  });
});
