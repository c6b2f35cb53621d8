/** Plays the examples with fingers, on the smallest screens that they are made for. */
import { assertEquals } from "@std/assert";
import type { CDPSession, Locator, Page, ViewportSize } from "playwright-core";
import { launch } from "../browser/chromium.ts";
import { drawOnRequest, holdClock } from "../browser/frames.ts";
import { pass, playIn, serveExample } from "./fixtures.ts";

export const UPRIGHT: ViewportSize = { width: 320, height: 568 };
export const SIDEWAYS: ViewportSize = { width: 568, height: 280 };
/** Those two, and sizes between them. */
const SIZES = [UPRIGHT, { width: 390, height: 480 }, { width: 480, height: 320 }, SIDEWAYS];

export interface Point {
  readonly x: number;
  readonly y: number;
}

export async function centerOf(target: Locator | Point): Promise<Point> {
  if ("x" in target) return target;
  const { x, y, width, height } = (await target.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

/** Any number of fingers on a page, each known by a number. */
export class Fingers {
  readonly #down = new Map<number, Point>();

  private constructor(readonly page: Page, readonly session: CDPSession) {}

  static async on(page: Page): Promise<Fingers> {
    return new Fingers(page, await page.context().newCDPSession(page));
  }

  async down(id: number, target: Locator | Point) {
    this.#down.set(id, await centerOf(target));
    await this.#send("touchStart", this.#down);
  }

  async moveBy(id: number, dx: number, dy: number) {
    const { x, y } = this.#down.get(id)!;
    this.#down.set(id, { x: x + dx, y: y + dy });
    await this.#send("touchMove", this.#down);
    // Chromium holds a move back until its next frame.
    await this.page.waitForTimeout(100);
  }

  async up(id: number) {
    const lifted = new Map([[id, this.#down.get(id)!]]);
    this.#down.delete(id);
    await this.#send("touchEnd", lifted);
  }

  /** Taps with a spare finger, while any others stay down. */
  async tap(target: Locator | Point) {
    await this.down(9, target);
    await this.up(9);
  }

  /** Pushes the stick one way for some of the game's time. */
  async steer(x: number, y: number, seconds: number) {
    await this.down(8, this.page.locator(".basalt-stick"));
    await this.moveBy(8, 45 * x, 45 * y);
    await pass(this.page, seconds);
    await this.up(8);
  }

  #send(type: "touchStart" | "touchMove" | "touchEnd", points: ReadonlyMap<number, Point>) {
    const touchPoints = [...points].map(([id, point]) => ({ id, ...point }));
    return this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

/** Plays an example on a phone, once for each size: by default upright, and then sideways. */
export async function withPhones(
  name: string,
  play: (page: Page, fingers: Fingers) => Promise<void>,
  sizes = [UPRIGHT, SIDEWAYS],
) {
  await using server = serveExample(name);
  await using browser = await launch("no adapter", 0.5);
  const [url] = await server.says(/http:\/\/\S+/);
  for (const size of sizes) {
    await using tab = await browser.openPhone(`${url}?seed=1`, size, holdClock, drawOnRequest);
    await playIn(tab, async (page) => play(page, await Fingers.on(page)));
  }
}

/** Fails if, at any phone size, two parts of the HUD overlap, or one leaves the screen or its box. */
export async function assertFits(page: Page) {
  const original = page.viewportSize()!;
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await page.waitForFunction((width) => innerWidth === width, size.width, { polling: 20 });
    assertEquals({ size, faults: await page.evaluate(layoutFaults) }, { size, faults: [] });
  }
  await page.setViewportSize(original);
  await page.waitForFunction((width) => innerWidth === width, original.width, { polling: 20 });
}

/** Runs in the page. A dialog covers the rest on purpose. */
function layoutFaults(): string[] {
  const PARTS = ".basalt-panel, button, input, [role=button], .basalt-stick";
  const isShown = (part: Element) => part.checkVisibility({ visibilityProperty: true });
  const nameOf = (part: Element) => part.textContent.trim().slice(0, 30) || part.className;
  const dialog = [...document.querySelectorAll("[aria-modal=true]")].find(isShown);
  const layer = dialog?.parentElement ?? document.querySelector(".basalt-hud")!;
  const parts = [...layer.querySelectorAll(PARTS)].filter(isShown);
  const faults: string[] = [];
  for (const [index, part] of parts.entries()) {
    const box = part.getBoundingClientRect();
    // A long dialog scrolls, but its first button must be in sight.
    const mayScroll = dialog !== undefined && part !== dialog.querySelector("button");
    const isOff = box.left < 0 || box.right > innerWidth || box.top < 0 ||
      (box.bottom > innerHeight && !mayScroll);
    if (isOff) faults.push(`${nameOf(part)} leaves the screen`);
    if (part.tagName !== "INPUT" && part.scrollWidth > part.clientWidth + 1) {
      faults.push(`${nameOf(part)} is too wide for its box`);
    }
    for (const other of parts.slice(index + 1).filter((other) => !part.contains(other))) {
      const { left, right, top, bottom } = other.getBoundingClientRect();
      const across = Math.min(box.right, right) - Math.max(box.left, left);
      const down = Math.min(box.bottom, bottom) - Math.max(box.top, top);
      if (across > 1 && down > 1) faults.push(`${nameOf(part)} overlaps ${nameOf(other)}`);
    }
  }
  return faults;
}
