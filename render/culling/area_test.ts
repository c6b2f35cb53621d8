import { assertEquals } from "@std/assert";
import { Camera } from "@basalt/scene";
import { at, boot, DEEP, FLAT, judge } from "./fixtures_test.ts";

Deno.test("an orthographic camera draws 1.2 times its view, and simulates twice", () => {
  const wanted = ["drawn", "simulated", "simulated", "culled"];
  assertEquals(judge(boot(FLAT), at(120.4), at(-120.6), at(-200.4), at(200.6)), wanted);
  assertEquals(judge(boot(FLAT), at(0, -60.4), at(0, 60.6), at(0, 100.4), at(0, -100.6)), wanted);
});

Deno.test("it goes by its rectangles alone, whatever the depth and the distance", () => {
  const game = boot(FLAT, { activeDistance: 1000 });
  assertEquals(judge(game, at(0, 0, 9), at(0, 0, -9000), at(201)), ["drawn", "drawn", "culled"]);
});

Deno.test("the multipliers size the rectangles", () => {
  const game = boot(FLAT, { renderRadiusMultiplier: 1, activeRadiusMultiplier: 3 });
  assertEquals(
    judge(game, at(100), at(101), at(300), at(301)),
    ["drawn", "simulated", "simulated", "culled"],
  );
});

Deno.test("a perspective camera draws a widened frustum, but far off simulates the plain one", () => {
  assertEquals(
    judge(boot(DEEP), at(80, 0, -80), at(0, 96, -80), at(98, 0, -80), at(0, 0, -101)),
    ["drawn", "drawn, frozen", "culled", "culled"],
  );
});

Deno.test("outside the frustum, the nearest point of the box must be within activeDistance", () => {
  assertEquals(judge(boot(DEEP), at(0, 0, 50.4), at(0, 0, 50.6)), ["simulated", "culled"]);
  assertEquals(
    judge(boot(DEEP, { activeDistance: 5 }), at(3.4, 0, 4.5), at(3.6, 0, 4.5), at(0, 0, -90)),
    ["simulated", "culled", "drawn"],
  );
});

Deno.test("a far plane so distant that sums with it are rounded changes no verdict", () => {
  const endless = [DEEP, Camera.perspective({ fov: Math.PI / 2, aspect: 1, near: 5, far: 1e20 })];
  assertEquals(
    judge(boot(endless), at(0, 0, -2), at(0, 0, -6), at(200, 0, -100), at(0, 0, -1e9)),
    ["simulated", "drawn", "culled", "drawn"],
  );
});
