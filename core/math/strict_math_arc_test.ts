import { assertAlmostEquals, assertEquals } from "@std/assert";
import { acos, asin, atan, atan2 } from "./strict_math_arc.ts";

Deno.test("axes and diagonals give the exact fractions of Math.PI", () => {
  assertEquals(
    [atan2(1, 1), atan2(1, 0), atan2(1, -1), atan2(0, -1), atan2(-0, -1), asin(1), acos(-1)],
    [1 / 4, 1 / 2, 3 / 4, 1, -1, 1 / 2, 1].map((part) => part * Math.PI),
  );
});

Deno.test("atan is accurate at each table entry, and on both sides of each seam", () => {
  for (let sixteenths = 1; sixteenths <= 16; sixteenths++) {
    for (const x of [sixteenths / 16, sixteenths / 16 - 1e-16]) {
      assertAlmostEquals(atan(x) / Math.atan(x), 1, 1e-15);
    }
  }
});

Deno.test("acos keeps its relative precision next to 1", () => {
  for (let gap = Number.EPSILON; gap < 1; gap *= 2) {
    assertAlmostEquals(acos(1 - gap) / Math.acos(1 - gap), 1, 1e-14);
  }
});
