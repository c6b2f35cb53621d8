import { assertEquals, assertThrows } from "@std/assert";
import { Game } from "@basalt/core";
import { Camera } from "./camera.ts";

Deno.test("a camera has the documented defaults, and an orthographic one may see behind it", () => {
  const { world } = Game.boot();
  const lens = { fov: Math.PI / 3, viewHeight: 10, aspect: 16 / 9, near: 0.1, far: 1000 };
  const parts = [Camera(), Camera.perspective(), Camera.orthographic({ near: -5 })];
  assertEquals(parts.map((part) => world.copy(world.spawn([part]), Camera)), [
    { ...lens, orthographic: false },
    { ...lens, orthographic: false },
    { ...lens, orthographic: true, near: -5 },
  ]);
});

Deno.test("a camera that could see nothing is refused", () => {
  const { perspective, orthographic } = Camera;
  for (const fov of [0, Math.PI, 60, NaN]) {
    assertThrows(() => perspective({ fov }), RangeError, "fov must be in radians");
  }
  assertThrows(() => perspective({ near: 0 }), RangeError, "near must be a finite number above 0");
  assertThrows(() => orthographic({ near: NaN }), RangeError, "near must be a finite number");
  assertThrows(() => orthographic({ viewHeight: 0 }), RangeError, "viewHeight must be");
  for (const make of [perspective, orthographic]) {
    assertThrows(() => make({ aspect: -1 }), RangeError, "aspect must be a finite number above 0");
    assertThrows(() => make({ near: 2, far: 2 }), RangeError, "above near (2), but is 2");
    assertThrows(() => make({ far: Infinity }), RangeError, "far must be a finite number");
  }
});

Deno.test("an option of the other kind of camera is refused", () => {
  assertThrows(() => Camera.orthographic({ fov: 1 }), TypeError, 'there is no option "fov"');
  assertThrows(() => Camera.perspective({ viewHeight: 1 }), TypeError, 'no option "viewHeight"');
});
