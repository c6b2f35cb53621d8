import { assertEquals } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { Folder, PAGE, ROOT, startServer } from "./harness.ts";

const SIZES = [[900, 560], [700, 500], [568, 280], [320, 568]];

const GAME = {
  "index.html": `${PAGE}<meta name="viewport" content="width=device-width, initial-scale=1">`,
  "deno.json": JSON.stringify({ links: [ROOT] }),
  "play.ts": `import { Game, Schedules, tag } from "@basalt/core";
    import { play } from "@basalt/ui";
    const NAMES = ["Transform", "GlobalTransform", "Velocity", "Collider", "RigidBody", "Health", "Boss"];
    class Dressed { static transient = true; children = []; }
    const SPEED = 1;
    const rules = (game) =>
      game.addSystem(Schedules.startup, (world) => world.spawn([new Dressed(), ...NAMES.map((name) => tag(name))]))
        .addSystem(Schedules.fixedUpdate, () => { if (globalThis.isBroken) throw new Error("a bug " + SPEED); });
    const game = globalThis.game = Game.boot({ features: [rules] });
    await play({ game, open: () => ({}), view: () => ({ draw() {}, resize() {} }) });`,
};

testWith(
  [CHROMIUM],
  "the inspector shows whole rows, a stopped game and the replay bar",
  async () => {
    using folder = new Folder(GAME);
    await using server = await startServer(folder, []);
    await using browser = await launch("no adapter", 1);
    await using tab = await browser.openPhone(`${server.url}#inspector`, {
      width: 320,
      height: 568,
    });
    const { page } = tab;
    page.setDefaultTimeout(60_000);
    const row = page.getByRole("button", { name: /^0v1 .*Boss$/ });
    assertEquals(await row.evaluate((row) => row.scrollWidth > row.clientWidth), false);
    assertEquals((await row.innerText()).includes("Dressed"), false);
    await row.tap();
    await page.getByText("Transient components (1)").waitFor();
    assertEquals(await page.getByText("Dressed").isVisible(), false);

    await page.waitForFunction("game.world.tick > 30");
    folder.edit("play.ts", "SPEED = 1", "SPEED = 2");
    await page.locator(".basalt-replay").waitFor();
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      await page.waitForFunction(() => {
        const [bar, inspector] = [".basalt-replay", ".basalt-inspector"]
          .map((selector) => document.querySelector(selector)!.getBoundingClientRect());
        return bar.left >= 0 && (bar.right <= inspector.left || bar.bottom <= inspector.top + 1);
      });
    }

    await page.evaluate("globalThis.isBroken = true");
    await page.getByRole("button", { name: "Stopped" }).waitFor();
    await page.evaluate("globalThis.isBroken = false");
    await page.getByRole("button", { name: "Play on" }).dispatchEvent("click");
    await page.getByRole("button", { name: "Pause" }).waitFor();
  },
);
