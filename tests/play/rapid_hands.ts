import type { CDPSession, Page } from "playwright-core";

const MAX_GAP_SECONDS = 0.04;

/** Presses whose times make them one burst, however long a busy machine takes to deliver them. */
export class RapidHands {
  #lastTime = Infinity;

  private constructor(readonly session: CDPSession) {}

  static async on(page: Page): Promise<RapidHands> {
    return new RapidHands(await page.context().newCDPSession(page));
  }

  async click(x: number, y: number) {
    for (const type of ["mousePressed", "mouseReleased"] as const) {
      const event = { type, x, y, button: "left", clickCount: 1, timestamp: this.#time() } as const;
      await this.session.send("Input.dispatchMouseEvent", event);
    }
  }

  async pressSpace() {
    const space = { key: " ", code: "Space", text: " ", windowsVirtualKeyCode: 32 };
    for (const type of ["keyDown", "keyUp"] as const) {
      await this.session.send("Input.dispatchKeyEvent", {
        type,
        ...space,
        timestamp: this.#time(),
      });
    }
  }

  #time(): number {
    return this.#lastTime = Math.min(Date.now() / 1000, this.#lastTime + MAX_GAP_SECONDS);
  }
}
