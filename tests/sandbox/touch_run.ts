/** A run of the sandbox by touch, for the solo and the online page alike. */
import { assertEquals } from "@std/assert";
import type { Locator, Page } from "playwright-core";
import { figure, picture } from "../play/fixtures.ts";
import { assertFits, type Fingers } from "../play/phone.ts";

/** `until` lets the game run until something is on the page. */
export async function playByTouch(
  page: Page,
  fingers: Fingers,
  until: (wanted: Locator) => Promise<void>,
) {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const reaches = (label: string, hasText: RegExp) =>
    until(figure(page, label).filter({ hasText }));
  assertEquals(
    await page.locator(".basalt-touch-button").allInnerTexts(),
    ["Jump", "Dig", "Crate", "Build", "Block"],
  );

  await fingers.down(0, page.locator(".basalt-stick"));
  await fingers.tap(button("wood"));
  await until(page.locator(".wood[aria-current=true]"));
  await fingers.up(0);
  await fingers.tap(button("Block"));
  await until(page.locator(".sand[aria-current=true]"));

  // Looking straight down, the player is in the way of a crate and of a block.
  for (let drags = 0; drags < 2; drags++) {
    await fingers.down(0, { x: 230, y: 65 });
    await fingers.moveBy(0, 0, 180);
    await fingers.up(0);
  }
  await reaches("Looking at", /\w/);
  await fingers.tap(button("Build"));
  await until(page.getByText("Cannot build: someone is there"));
  await fingers.tap(button("Crate"));
  await until(page.getByText("Cannot drop a crate: there is no room"));
  await assertFits(page);

  const edits = Number(await figure(page, "Edits").innerText());
  await fingers.tap(button("Dig"));
  await reaches("Edits", new RegExp(`^${edits + 1}$`));
  await picture(page);
}
