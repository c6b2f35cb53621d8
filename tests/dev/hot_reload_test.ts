import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { launch } from "../browser/chromium.ts";
import { slowFrames } from "../browser/frames.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { Folder, PAGE, type Probe, startProbedGame, startServer } from "./harness.ts";

declare const probe: Probe;

testWith([CHROMIUM], "edits apply to a running game, with no reload", async (test) => {
  using folder = new Folder();
  await startProbedGame(folder);
  await using server = await startServer(folder, []);
  await using browser = await launch("no adapter", 0.25);
  await using tab = await browser.open(server.url, slowFrames);
  const { page } = tab;
  const banner = page.locator("#basalt-dev-error");
  const run = (count: number) => page.waitForFunction(`globalThis.probe?.runs === ${count}`);
  await run(1);
  await page.evaluate("globalThis.isFirstLoad = true");
  let score = await page.evaluate(() => probe.grabGem());
  assert(score > 0 && score < 10);

  /** The score so far is on the page, and gems add to it at this price. */
  async function assertPrice(price: number): Promise<void> {
    await page.getByText(`Score ${score}`, { exact: true }).waitFor();
    const before = score;
    score = await page.evaluate(() => probe.grabGem());
    assert([1, 2, 3].includes((score - before) / price), `${before} became ${score}`);
    assertEquals(await page.evaluate("[globalThis.isFirstLoad, probe.devices.size]"), [true, 1]);
  }

  await test.step("a system's new body runs, with the score and the device kept", async () => {
    folder.edit("rules.ts", "score += 1;", "score += 100;");
    await run(2);
    await assertPrice(100);
  });

  await test.step("a syntax error shows as text while the game plays on", async () => {
    folder.edit("rules.ts", "score += 100;", 'score += * "<b>bold</b>";');
    assertStringIncludes(await banner.innerText(), "rules.ts:");
    assertStringIncludes(await banner.innerText(), "<b>bold</b>");
    await assertPrice(100);
  });

  await test.step("the next good edit recovers", async () => {
    folder.edit("rules.ts", '* "<b>bold</b>"', "1000");
    await run(3);
    assertEquals(await banner.count(), 0);
    await assertPrice(1000);
  });

  await test.step("a missing module is taken up once it is written", async () => {
    folder.edit("rules.ts", "const PUSH", 'import { PRICE } from "./data/price.ts";\nconst PUSH');
    folder.edit("rules.ts", "score += 1000;", "score += PRICE;");
    await banner.getByText("data/price.ts").waitFor();
    folder.write("data/price.ts", "export const PRICE = 7;");
    await run(4);
    await assertPrice(7);
    assertEquals(tab.errors, []);
  });

  await test.step("an error at the top of a module shows with its place", async () => {
    folder.edit("data/price.ts", "7;", '7;\nthrow new Error("No price");');
    await banner.getByText(/No price[^]*data\/price\.ts:2:7/).waitFor();
    folder.write("data/price.ts", "export const PRICE = 7;");
    await run(5);
    await banner.waitFor({ state: "detached" });
    await assertPrice(7);
  });

  await test.step("a stylesheet is swapped in place", async () => {
    folder.edit("style.css", "#ffc845", "#010203");
    await page.waitForFunction(() =>
      getComputedStyle(document.querySelector(".gems")!).color === "rgb(1, 2, 3)"
    );
    await assertPrice(7);
  });
});

testWith([CHROMIUM], "a game that starts broken recovers, and a new asset reloads it", async () => {
  const script = `const url = new URL("assets/title.txt", import.meta.url);
    document.title = await (await fetch(url)).text();`;
  using folder = new Folder({
    "games/one/index.html": PAGE,
    "games/one/play.ts": 'import "../shared.ts";',
    "games/one/assets/title.txt": "First",
    "games/shared.ts": "const = 1;",
    "games/two/index.html": PAGE,
  });
  await using server = await startServer(folder, ["games/one", "games/two"]);
  await using browser = await launch();
  await using tab = await browser.open(server.url);
  const { page } = tab;
  await page.getByRole("link", { name: "one" }).click();
  assertStringIncludes(await page.getByRole("alert").innerText(), "../shared.ts:1:7");
  folder.write("games/shared.ts", script);
  await page.waitForFunction(() => document.title === "First");
  folder.write("games/one/assets/title.txt", "Second");
  await page.waitForFunction(() => document.title === "Second");
  assertEquals(tab.errors, []);
});
