import { assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { Game } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { installTransforms } from "./install_transforms.ts";
import { WorldTransform } from "./world_transform.ts";

const { world } = Game.boot({ features: [installTransforms()] });
const flat = world.get(
  world.spawn([Transform({ x: 5, scaleX: 2, scaleY: 0 }), WorldTransform]),
  WorldTransform,
);

Deno.test("worldMatrix writes 16 numbers at an offset, and no others", () => {
  const out = new Float32Array(18).fill(9);
  assertStrictEquals<Float32Array>(flat.worldMatrix(out, 1), out);
  assertEquals([...out], [9, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1, 9]);
});

Deno.test("an axis whose scale is 0 gives no NaN", () => {
  assertEquals(flat.worldToLocal(9, 7, 1), [2, 0, 1]);
  assertEquals([flat.worldUpX, flat.worldUpY, flat.worldUpZ], [0, 1, 0]);
});

Deno.test("a matrix that does not fit, and a point that is not finite, are refused", () => {
  assertThrows(() => flat.worldMatrix(new Float64Array(16), 1), RangeError, "17 or more");
  for (const offset of [-1, 0.5]) {
    assertThrows(() => flat.worldMatrix(new Float64Array(32), offset), RangeError, "offset must");
  }
  assertThrows(() => flat.localToWorld(NaN, 0, 0), RangeError, "to world space: x must be");
  assertThrows(() => flat.worldToLocal(0, 0, NaN), RangeError, "to local space: z must be");
});
