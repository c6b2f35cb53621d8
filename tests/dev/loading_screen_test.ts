import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { dev, Folder } from "./harness.ts";
import { hostBuild, type Interceptor } from "./static_host.ts";

const MODEL = "assets/hero.gltf";
const MODEL_BYTES = 2_000_000;
const PHONE = { width: 320, height: 568 };

/** The game that `new` writes, which first loads a model. */
async function buildGame(folder: Folder): Promise<void> {
  await dev(folder, "new", ".");
  const model = { asset: { version: "2.0" }, scenes: [{ nodes: [0] }], nodes: [{ name: "hero" }] };
  folder.write(MODEL, JSON.stringify(model).padEnd(MODEL_BYTES));
  folder.edit("play.tsx", "await play(", `await loadGltf("${MODEL}");\nawait play(`);
  folder.edit("play.tsx", "import ", 'import { loadGltf } from "@basalt/render/gltf";\nimport ');
  await dev(folder, "build");
}

/** Sends the first half of a file, with no length, and the rest once `resumed` resolves. */
function pausedHalfway(response: Response, resumed: Promise<void>): Response {
  const body = new ReadableStream({
    async start(controller) {
      const bytes = await response.bytes();
      const half = Math.floor(bytes.length / 2);
      controller.enqueue(bytes.slice(0, half));
      await resumed;
      controller.enqueue(bytes.slice(half));
      controller.close();
    },
  });
  return new Response(body, { headers: response.headers });
}

/** Waits until the text and the bar both say that about so many bytes are still to come. */
async function showsRemaining(page: Page, bytes: number): Promise<void> {
  await page.waitForFunction((megabytes) => {
    const text = document.querySelector<HTMLElement>("#basalt-loading")!.innerText;
    const [, received, total] = /([\d.]+) of ([\d.]+) MB/.exec(text)?.map(Number) ?? [];
    const { position } = document.querySelector("progress")!;
    return [total - received, total * (1 - position)]
      .every((remaining) => Math.abs(remaining - megabytes) < 0.15);
  }, bytes / 1e6);
}

async function assertPlays(page: Page): Promise<void> {
  await page.getByText("Score 0", { exact: true }).waitFor({ timeout: 60_000 });
  assertEquals(await page.locator("#basalt-loading").count(), 0);
}

testWith([CHROMIUM], "a built site is never blank", async (test) => {
  using folder = new Folder();
  await buildGame(folder);
  let intercept: Interceptor | undefined;
  const requested: string[] = [];
  await using site = hostBuild(folder, "dist", (name, response) => {
    requested.push(name);
    return intercept?.(name, response);
  });
  await using browser = await launch();
  const isMainScript = (name: string) => /^game-\w+\.js$/.test(name);

  await test.step("it shows the progress of its script, then of a model", async () => {
    const script = Promise.withResolvers<void>();
    const model = Promise.withResolvers<void>();
    intercept = (name, response) => {
      if (isMainScript(name)) return pausedHalfway(response, script.promise);
      return name === MODEL ? pausedHalfway(response, model.promise) : undefined;
    };
    const mainScript = folder.list("dist").find(isMainScript);
    const scriptBytes = Deno.statSync(folder.path(`dist/${mainScript}`)).size;
    await using tab = await browser.open(site.url);
    try {
      await showsRemaining(tab.page, scriptBytes / 2);
      script.resolve();
      await showsRemaining(tab.page, MODEL_BYTES / 2);
    } finally {
      script.resolve();
      model.resolve();
    }
    await assertPlays(tab.page);
    assertEquals(requested.filter(isMainScript).length, 1);
    assertEquals(tab.errors, []);
  });

  await test.step("a model that fails is named on a phone, and Retry starts the game", async () => {
    intercept = (name) => name === MODEL ? new Response("Busy", { status: 503 }) : undefined;
    await using tab = await browser.openPhone(site.url, PHONE);
    const alert = tab.page.getByRole("alert");
    const text = await alert.innerText();
    for (const part of ["could not start", "hero.gltf", "503"]) assertStringIncludes(text, part);
    const { x, y, width, height } = (await alert.boundingBox())!;
    assert(x >= 0 && y >= 0 && x + width <= PHONE.width && y + height <= PHONE.height);
    intercept = undefined;
    await alert.getByRole("button", { name: "Retry" }).tap();
    await assertPlays(tab.page);
  });

  await test.step("so is a script that fails, and Retry works by keyboard", async () => {
    intercept = (name) => isMainScript(name) ? new Response("Busy", { status: 503 }) : undefined;
    await using tab = await browser.open(site.url);
    assertStringIncludes(await tab.page.getByRole("alert").innerText(), "/game-");
    intercept = undefined;
    await tab.page.keyboard.press("Enter");
    await assertPlays(tab.page);
  });
});
