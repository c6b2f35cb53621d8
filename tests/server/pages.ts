/** The sandbox's page and its server, side by side. */
import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import { launch, type Tab } from "../browser/chromium.ts";
import { serveExample } from "../play/fixtures.ts";
import { startServer, tempFolder } from "./fixtures.ts";

export async function startSandbox() {
  await using stack = new AsyncDisposableStack();
  const folder = stack.use(tempFolder());
  const site = stack.use(serveExample("sandbox"));
  const server = stack.use(await startServer(folder.path));
  const browser = stack.use(await launch("no adapter", 0.5));
  const [url] = await site.says(/http:\/\/\S+/);
  const running = stack.move();
  return {
    server,
    browser,
    pageUrl: (query: Record<string, string>) => `${url}?${new URLSearchParams(query)}`,
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}

export function pageOf({ page }: Tab): Page {
  page.setDefaultTimeout(90_000);
  return page;
}

/** Chromium logs each failed attempt to connect. */
export function assertNoOtherErrors({ errors }: Tab) {
  assertEquals(errors.filter((error) => !error.startsWith("WebSocket connection to")), []);
}
