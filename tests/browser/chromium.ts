/** Drives the machine's own Chromium. */
import { assert } from "@std/assert";
import {
  type BrowserContextOptions,
  chromium,
  type Page,
  type ViewportSize,
} from "playwright-core";
import { CHROMIUM, CHROMIUM_PATH } from "./requirements.ts";

const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Flags for each state of WebGPU. WebGL2 works in all of them. */
const WEBGPU = {
  working: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
  ],
  "no adapter": [],
  "draws nothing": ["--enable-unsafe-webgpu"],
};

/** A page that has loaded. */
export interface Tab extends AsyncDisposable {
  readonly page: Page;
  /** Its uncaught errors, and what it logged as an error or a warning. */
  readonly errors: string[];
}

export interface Browser extends AsyncDisposable {
  /** Opens a page. Each of `before` runs in it, in turn, ahead of its own scripts. */
  open(url: string, ...before: (() => void)[]): Promise<Tab>;
  /** The same on a touch screen of that size. */
  openPhone(url: string, size: ViewportSize, ...before: (() => void)[]): Promise<Tab>;
}

/** Chromium's advice about speed, which any read of a canvas brings. */
const ADVICE = /GPU stall due to ReadPixels/;

/** Pages are 640 by 360. A `deviceScaleFactor` below 1 spares the software GPU. */
export async function launch(
  webGpu: keyof typeof WEBGPU = "no adapter",
  deviceScaleFactor = 1,
): Promise<Browser> {
  assert(CHROMIUM.isMet, "Cannot launch Chromium: it is not installed");
  const browser = await chromium.launch({
    executablePath: CHROMIUM_PATH,
    args: [...QUIET, ...WEBGPU[webGpu]],
  });

  async function open(url: string, options: BrowserContextOptions, before: (() => void)[]) {
    const page = await browser.newPage({ deviceScaleFactor, ...options });
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const isTrouble = message.type() === "error" || message.type() === "warning";
      if (isTrouble && !ADVICE.test(message.text())) errors.push(message.text());
    });
    for (const script of before) await page.addInitScript(script);
    await page.goto(url);
    return { page, errors, [Symbol.asyncDispose]: () => page.close() };
  }

  return {
    open: (url, ...before) => open(url, { viewport: { width: 640, height: 360 } }, before),
    openPhone: (url, viewport, ...before) =>
      open(url, { viewport, hasTouch: true, isMobile: true }, before),
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
