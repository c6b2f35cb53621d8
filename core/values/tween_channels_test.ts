import { assertEquals, assertThrows } from "@std/assert";
import { blend, channelsOf, mix, shapeOf } from "./tween_channels.ts";

Deno.test("mix is exact at both ends", () => {
  assertEquals([mix(1e9, 0.1, 0), mix(1e9, 0.1, 1)], [1e9, 0.1]);
});

Deno.test("each field of an object gets its own channel, whatever its name", () => {
  const value = { x: 1, y: 2, z: 3, w: 4, r: 5, g: 6, b: 7, a: 8, zoom: 9 };
  const shape = shapeOf("test", value);
  const channels = channelsOf("test", "it", value, shape, 9);
  const storage = {};
  blend(storage, shape, channels.map(() => 0), channels, Float64Array.of(1));
  assertEquals(storage, value);
});

Deno.test("an overshoot stays inside each byte of a colour", () => {
  const storage = [0];
  blend(storage, "color", [255, 0, 16], [0, 255, 32], Float64Array.of(1.5));
  assertEquals(storage, [0x00ff28]);
});

Deno.test("what a tween could not rebuild is refused", () => {
  for (const value of ["#fff", null, new Float64Array(3)]) {
    assertThrows(() => shapeOf("test", value), TypeError, "a number, an array or a plain object");
  }
});
