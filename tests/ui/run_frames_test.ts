import { type FrameLoopOptions, runFrames } from "@basalt/ui";
import { assertEquals, assertThrows } from "@std/assert";
import { define, Page } from "./page.ts";

/**
 * Starts a loop. The returned `take` gives the calls that the loop has made since the last `take`.
 */
function start(page: Page, options: Partial<FrameLoopOptions> = {}) {
  const calls: (string | number)[] = [];
  const stop = runFrames({
    advance: (dt) => calls.push(dt),
    view: {
      draw: () => calls.push("draw"),
      resize: (width, height) => calls.push(`${width}x${height}`),
    },
    element: page.add("canvas"),
    ...options,
  });
  return { stop, take: () => calls.splice(0) };
}

Deno.test("the loop sizes the view, then advances by wall time and draws, until it is stopped", async () => {
  await using page = new Page();
  const { stop, take } = start(page);
  page.animate(2, 20);
  page.animate(1, 5);
  assertEquals(take(), ["800x400", 0, "draw", 0.02, "draw", 0.005, "draw"]);
  stop();
  assertEquals(page.waitingFrames, 0);
});

Deno.test("the picture follows the element and the pixel ratio, within limits", async () => {
  await using page = new Page();
  const { take } = start(page);
  const sizes = [[801, 1], [801, 1.25], [800, 3], [8000, 2], [800, 0.5]].map(([width, ratio]) => {
    page.box.width = width;
    define(page.window, { devicePixelRatio: ratio });
    page.animate();
    return take()[0];
  });
  assertEquals(sizes, ["801x400", "1001x500", "1600x800", "8192x410", "400x200"]);
  define(page.window, { devicePixelRatio: 3 });
  const highDensity = start(page, { maxPixelRatio: 3 });
  page.animate();
  assertEquals(highDensity.take()[0], "2400x1200");
});

Deno.test("an element with no size is not drawn, but the game runs", async () => {
  await using page = new Page();
  const { take } = start(page);
  page.box.height = 0;
  page.animate(2, 20);
  assertEquals(take(), [0, 0.02]);
});

Deno.test("the time for which a tab was hidden is not played", async () => {
  await using page = new Page();
  const { take } = start(page);
  page.animate();
  take();
  page.setHidden(true);
  page.animate(1, 1000);
  page.setHidden(false);
  page.animate(1, 60_000);
  page.animate(1, 20);
  assertEquals(take(), [0, "draw", 0.02, "draw"]);
});

Deno.test("an error stops the loop, and goes to onError or else is left uncaught", async () => {
  await using page = new Page();
  const errors: unknown[] = [];
  const error = new Error("broken");
  function advance(): void {
    throw error;
  }
  const { take } = start(page, { advance, onError: (error) => errors.push(error) });
  page.animate(3);
  assertEquals([errors, take()], [[error], ["800x400"]]);
  start(page, { advance });
  assertThrows(() => page.animate(), Error, "broken");
  assertEquals(page.waitingFrames, 0);
});

Deno.test("a frame that stops the loop is not drawn", async () => {
  await using page = new Page();
  const loop = start(page, { advance: (): void => loop.stop() });
  page.animate(2);
  assertEquals(loop.take(), ["800x400"]);
});

Deno.test("bad options start no loop", async () => {
  await using page = new Page();
  assertThrows(() => start(page, { view: {} as never }), Error, "an object with draw and resize");
  assertThrows(() => start(page, { element: null! }), Error, "element must be an element");
  assertThrows(() => start(page, { maxPixelRatio: 0 }), Error, "maxPixelRatio must be");
  assertEquals(page.waitingFrames, 0);
});
