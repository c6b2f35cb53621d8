import { Game } from "@basalt/core";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { click } from "../play/fixtures.ts";
import { Folder, PAGE, ROOT, startServer } from "./harness.ts";

const SIZES = [[320, 568], [568, 280], [1024, 640]].map(([width, height]) => ({ width, height }));
const GOLD = "rgb(255, 200, 69)";

const GAME = {
  "index.html": PAGE,
  "deno.json": JSON.stringify({ links: [ROOT] }),
  "rules.ts": `import { Name, relation, Schedules } from "@basalt/core";
    const Climbs = relation("Climbs");
    export class Pack {
      items = new Map([["rope", { knots: [{ tight: true }] }]]);
      packed = new Date(0);
      heights = new Float32Array(300).fill(2);
      self = this;
      constructor(public friend) {}
    }
    function setUp(world) {
      const rocks = Array.from({ length: 150 }, (_, n) => world.spawn([new Name("rock-" + n)]));
      world.spawn([new Name("Ada"), new Pack(rocks[140])]);
      world.spawn([new Name("Bob"), Climbs(rocks[7]), Climbs(rocks[8])]);
    }
    function check() {
      // Nothing yet.
    }
    export function rules(game) {
      game.register({ Pack }).addSystem(Schedules.startup, setUp).addSystem(Schedules.update, check);
    }`,
  "play.ts": `import { Game } from "@basalt/core";
    import { play } from "@basalt/ui";
    import { rules } from "./rules.ts";
    const view = () => ({ draw() {}, resize() {} });
    await play({ game: Game.boot({ features: [rules] }), open: () => ({}), view });
    globalThis.version = 1;`,
};

function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** A press soon after another, on a control that has just appeared, would count as an accident. */
function press(control: Locator): Promise<void> {
  return control.dispatchEvent("click");
}

/** Whether the middle of an element is on the screen, with nothing over it. */
function isInView(element: Locator): Promise<boolean> {
  return element.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** Waits until no part of the inspector overlaps an error. */
async function assertApart(page: Page, selector: string): Promise<void> {
  await page.waitForFunction((selector) => {
    const own = document.querySelector(selector)!.getBoundingClientRect();
    return [...document.querySelectorAll(".basalt-error, #basalt-dev-error")].every((error) => {
      const { top, bottom } = error.getBoundingClientRect();
      return own.bottom <= top + 1 || own.top >= bottom - 1;
    });
  }, selector);
}

async function assertDownloadReplays(page: Page, folder: Folder): Promise<void> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(button(page, "Download recording")),
  ]);
  const { rules } = await import(pathToFileURL(folder.path("rules.ts")).href);
  using game = Game.boot({ features: [rules] });
  assertEquals(game.replay(Deno.readFileSync(await download.path())).divergence, undefined);
}

testWith([CHROMIUM], "the inspector, in a served game", async (test) => {
  using folder = new Folder(GAME);
  await using server = await startServer(folder, []);
  await using browser = await launch();
  await using tab = await browser.open(server.url);
  const { page } = tab;
  page.setDefaultTimeout(60_000);
  await page.waitForFunction("globalThis.version");
  const details = page.getByLabel("Selected entity");
  const selected = page.locator(".basalt-list [aria-pressed=true]");
  await page.keyboard.press("Backquote");

  await test.step("the selection stays highlighted and in view, at any size", async () => {
    for (const [index, size] of SIZES.entries()) {
      await page.setViewportSize(size);
      await button(page, new RegExp(`"rock-${90 + index}"`)).click();
      await details.getByText(`"rock-${90 + index}"`).waitFor();
      await page.locator(".basalt-list").evaluate((list) => list.scrollTo(0, 0));
      assertEquals(await selected.evaluate((row) => getComputedStyle(row).backgroundColor), GOLD);
      assert(await isInView(selected), "the row is hidden");
      assert(await isInView(details.getByRole("heading")), "the details are hidden");
    }
  });

  await test.step("values open, and a handle leads to its entity", async () => {
    await page.getByLabel("Search entities").fill("ada");
    await press(button(page, /"Ada"/));
    for (const name of ["Map(1)", "{…}", "Array(1)"]) await press(button(page, name));
    await press(details.getByRole("button", { name: "{…}", expanded: false }));
    await press(button(page, "Float32Array(300)"));
    await details.getByText("tight: true").last().waitFor();
    const text = await details.innerText();
    for (const part of ["1970-01-01T00:00:00.000Z", "200 to 299", "(circular)"]) {
      assertStringIncludes(text, part);
    }
    await details.getByRole("link", { name: "rock-140" }).click();
    await details.getByRole("heading", { name: "rock-140" }).waitFor();
    assertStringIncludes(await selected.innerText(), "rock-140");
  });

  await test.step("a relation leads to its target and back, at any size", async () => {
    await page.getByLabel("Search entities").fill("climbs");
    await press(button(page, /"Bob"/));
    for (const size of SIZES) {
      await page.setViewportSize(size);
      for (const name of ["rock-8", "Bob"]) {
        const link = details.getByRole("link", { name });
        assert(await isInView(link), `the link to ${name} is hidden`);
        await link.click();
        await details.getByRole("heading", { name }).waitFor();
      }
    }
  });

  await test.step("a recording shows while the inspector is closed, and can be stopped", async () => {
    await press(button(page, "Record"));
    await page.getByLabel("Inspector").getByText("Recording", { exact: true }).waitFor();
    await press(button(page, "Close"));
    await page.getByLabel("Inspector").waitFor({ state: "detached" });
    assert(await isInView(page.getByText("Recording", { exact: true })));
    await click(page, "Stop");
    await page.getByText("The recording was stopped.").waitFor();
    await assertDownloadReplays(page, folder);
    await press(button(page, "Dismiss"));
    await page.getByRole("status").waitFor({ state: "detached" });
  });

  const edits = {
    "runs in the page": () => folder.edit("play.ts", "version = 1", "version = 2"),
    "reloads the page": () => folder.edit("index.html", "html>", "html><title>Rocks</title>"),
  };
  for (const [kind, edit] of Object.entries(edits)) {
    await test.step(`an edit that ${kind} says that it ended the recording`, async () => {
      await page.keyboard.press("Backquote");
      await press(button(page, "Record"));
      await press(button(page, "Close"));
      edit();
      await page.getByText("An edit ended the recording.").waitFor();
      await assertDownloadReplays(page, folder);
    });
  }
  assertEquals(tab.errors, []);

  await test.step("neither the inspector nor its indicator covers an error", async () => {
    async function assertClearAtEachSize(error: Locator): Promise<void> {
      await error.waitFor();
      for (const size of SIZES) {
        await page.setViewportSize(size);
        await assertApart(page, ".basalt-inspector");
        assert(await isInView(error), "the error is hidden");
        assert(await isInView(button(page, "Step")), "the inspector is hidden");
      }
    }
    const banner = page.locator("#basalt-dev-error");
    folder.edit("rules.ts", "// Nothing yet.", "const = 1;");
    await banner.waitFor();
    await assertApart(page, ".basalt-recording-bar");
    await page.keyboard.press("Backquote");
    await assertClearAtEachSize(banner);
    folder.edit("rules.ts", "const = 1;", 'throw new Error("the rope broke");');
    await assertClearAtEachSize(page.locator(".basalt-error", { hasText: "rules.ts" }));

    folder.edit("rules.ts", "throw new", "new");
    await page.waitForFunction(() =>
      document.querySelector(".basalt-inspector")!.clientHeight === innerHeight
    );
  });
});
