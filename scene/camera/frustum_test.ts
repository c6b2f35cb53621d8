import { assert, assertFalse, assertThrows } from "@std/assert";
import { PlaneFrustum } from "./frustum.ts";

/** Where x is from -1 to 1. */
const slab = new PlaneFrustum(Float64Array.of(1, 0, 0, 1, -1, 0, 0, 1));

Deno.test("what touches the boundary is inside", () => {
  assert(slab.containsPoint(1, 0, 0));
  assertFalse(slab.containsPoint(1.001, 0, 0));
  assert(slab.intersectsSphere(-3, 0, 0, 2));
  assertFalse(slab.intersectsSphere(-3, 0, 0, 1.999));
  assert(slab.intersectsBox([1, 0, 0], [2, 1, 1]));
  assertFalse(slab.intersectsBox([1.001, 0, 0], [2, 1, 1]));
});

Deno.test("what surrounds the frustum is inside", () => {
  assert(slab.intersectsSphere(99, 0, 0, Infinity));
  assert(slab.intersectsBox([-9, -9, -9], [9, 9, 9]));
});

Deno.test("a shape that is none is refused", () => {
  assertThrows(() => slab.containsPoint(NaN, 0, 0), RangeError, "x must be a finite number");
  for (const radius of [-1, NaN]) {
    assertThrows(() => slab.intersectsSphere(0, 0, 0, radius), RangeError, "radius must be 0 or");
  }
  assertThrows(() => slab.intersectsBox([0, NaN, 0], [1, 1, 1]), RangeError, "min[1] must be");
  assertThrows(() => slab.intersectsBox([0, 0, 0], [1]), RangeError, "max must be [x, y, z]");
});
