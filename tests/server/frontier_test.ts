import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { drawOnRequest } from "../browser/frames.ts";
import { startProgram } from "../browser/program.ts";
import { CHROMIUM, testWith } from "../browser/requirements.ts";
import { click } from "../play/fixtures.ts";
import { permissionsOf, ROOT, tempFolder } from "./fixtures.ts";
import { assertNoOtherErrors, pageOf } from "./pages.ts";

const FRONTIER = `${ROOT}examples/frontier`;

async function startFrontier(folder: string, port: string) {
  const program = startProgram([
    ...["run", "--no-prompt", ...permissionsOf("frontier:server"), `${FRONTIER}/server.ts`],
    ...["--site", `${folder}/site`, "--world", `${folder}/world`, "--port", port],
  ]);
  const [, chosen] = await program.says(/ws:\/\/127\.0\.0\.1:(\d+)/);
  return Object.assign(program, { port: chosen });
}

const slot = (page: Page, name: string) => page.locator(".hotbar").getByLabel(name);

async function join(page: Page, name: string) {
  await page.getByLabel("Your name").fill(name);
  await click(page, "Join");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await slot(page, "Wooden sword").waitFor();
}

/** Holds a torch, and looks at the ground ahead. */
async function prepare(page: Page) {
  await page.mouse.click(400, 20);
  await page.getByText("Click to play").waitFor({ state: "hidden" });
  await page.keyboard.press("Digit2");
  await page.locator(".held").getByText("Torch").waitFor();
  await page.mouse.move(400, 350);
}

testWith([CHROMIUM], "two pages lose nothing when Frontier's server is killed", async () => {
  using folder = tempFolder();
  const build = ["build", FRONTIER, "--out", `${folder.path}/site`];
  await using builder = startProgram(["run", "-A", `${ROOT}render/dev/mod.ts`, ...build]);
  assertEquals((await builder.process.status).code, 0, builder.output);
  await using server = await startFrontier(folder.path, "0");
  await using browser = await launch("no adapter", 0.5);
  const url = `http://127.0.0.1:${server.port}/?distance=16`;
  await using annsTab = await browser.open(url, drawOnRequest);
  await using bobsTab = await browser.open(url, drawOnRequest);
  const ann = pageOf(annsTab);
  const bob = pageOf(bobsTab);
  await join(ann, "Ann");
  await join(bob, "<b>Bob");
  await ann.locator(".name").getByText("<b>Bob").waitFor({ state: "attached" });

  await prepare(ann);
  await ann.mouse.down({ button: "right" });
  await ann.mouse.up({ button: "right" });
  await slot(ann, "Torch: 5").waitFor();
  await server.end("SIGKILL");
  for (const page of [ann, bob]) await page.getByRole("dialog", { name: "Reconnecting" }).waitFor();

  await using _restarted = await startFrontier(folder.path, server.port);
  await bob.getByRole("dialog").waitFor({ state: "detached" });
  await bob.locator(".name").getByText("Ann").waitFor({ state: "attached" });
  await slot(bob, "Torch: 6").waitFor();

  // Bob stands where Ann does, so he can dig up the torch that she placed before the crash.
  await prepare(bob);
  await bob.mouse.down();
  await slot(bob, "Torch: 7").waitFor();
  await bob.mouse.up();

  await ann.reload();
  assertEquals(await ann.getByLabel("Your name").inputValue(), "Ann");
  await join(ann, "Ann");
  await slot(ann, "Torch: 5").waitFor();
  assertNoOtherErrors(annsTab);
  assertNoOtherErrors(bobsTab);
});
