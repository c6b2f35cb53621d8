/** The game that `new` writes, served and open in Chromium, for a test to edit. */
import { assert } from "@std/assert";
import type { Locator, Page } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { drawOnRequest, slowFrames } from "../browser/frames.ts";
import { Folder, type Server, startProbedGame, startServer } from "./harness.ts";

export type Edit = readonly [file: string, old: string, fresh: string];

export interface EditedGame extends AsyncDisposable {
  readonly folder: Folder;
  readonly page: Page;
  /** The error panel of `play`. */
  readonly panel: Locator;
  /** The dev server's own error banner. */
  readonly banner: Locator;
  /** Saves some edits, each file once, and gives the function that undoes them. */
  edit(...edits: Edit[]): () => void;
  /** Makes a change, and waits until the game's code has run to its end again. */
  rerun(change: () => unknown): Promise<void>;
  /** Waits until an element shows the file, number and text of the line that holds some code. */
  showsLine(shown: Locator, file: string, code: string): Promise<void>;
  stopServer(): Promise<void>;
  /** Starts it again on the same port. */
  startServer(): Promise<void>;
}

export async function openEditedGame(): Promise<EditedGame> {
  await using opened = new AsyncDisposableStack();
  const folder = opened.use(new Folder());
  await startProbedGame(folder);
  let server: Server | undefined = await startServer(folder, []);
  const { url } = server;
  async function stopServer(): Promise<void> {
    await server?.[Symbol.asyncDispose]();
    server = undefined;
  }
  opened.defer(stopServer);
  const browser = opened.use(await launch("no adapter", 0.25));
  const { page } = opened.use(await browser.open(url, slowFrames, drawOnRequest));
  page.setDefaultTimeout(60_000);
  await page.waitForFunction("globalThis.probe?.runs > 0");
  const resources = opened.move();

  return {
    folder,
    page,
    panel: page.locator(".basalt-error"),
    banner: page.locator("#basalt-dev-error"),
    edit(...edits) {
      const before = new Map(edits.map(([file]) => [file, folder.read(file)]));
      const after = new Map(before);
      for (const [file, old, fresh] of edits) {
        assert(after.get(file)!.includes(old), `${file} lacks ${old}`);
        after.set(file, after.get(file)!.replace(old, () => fresh));
      }
      const save = (texts: Map<string, string>) =>
        texts.forEach((text, file) => folder.edit(file, folder.read(file), text));
      save(after);
      return () => save(before);
    },
    async rerun(change) {
      await page.evaluate("probe.runs = 0");
      await change();
      await page.waitForFunction("globalThis.probe?.runs > 0");
    },
    async showsLine(shown, file, code) {
      const lines = folder.read(file).split("\n");
      const index = lines.findIndex((line) => line.includes(code));
      assert(index >= 0, `${file} lacks ${code}`);
      const place = RegExp.escape(`${file}:${index + 1}:`);
      const hasText = new RegExp(`${place}\\d+\\)?\\s+${RegExp.escape(lines[index].trim())}`);
      await shown.filter({ hasText }).waitFor().catch(async (cause) => {
        throw new Error(`The page says: ${await page.locator("html").innerText()}`, { cause });
      });
    },
    stopServer,
    async startServer() {
      server = await startServer(folder, [`--port=${new URL(url).port}`]);
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
