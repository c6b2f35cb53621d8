/**
 * Screenshots of headless games, and an assertion on them. They need no GPU.
 *
 * ```ts
 * import { screenshot } from "@basalt/backend/testing";
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { Camera, Renderable, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installRender()] });
 * game.world.spawn([Transform({ z: 3 }), Camera]);
 * game.world.spawn([Transform, Renderable.from({ mesh: "box", material: "unlit" })]);
 * const png = await screenshot(game, { width: 64, height: 36 });
 * assertEquals(new TextDecoder().decode(png.subarray(1, 4)), "PNG");
 * ```
 *
 * @module
 */
export { assertPicture, type PictureOptions } from "./assert_picture.ts";
export { capture, screenshot, type ScreenshotOptions, toPng } from "./screenshot.ts";
