import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";

/** Numbers spread evenly, unlike `fc.double`'s, which are nearly all tiny. */
export function between(min: number, max: number): fc.Arbitrary<number> {
  return fc.integer({ min: 0, max: 1e6 }).map((step) => min + (max - min) * step / 1e6);
}

export const coordinate = between(-20, 20);
export const point = fc.tuple(coordinate, coordinate, coordinate);
export const angle = fc.oneof(
  { weight: 4, arbitrary: between(-7, 7) },
  { weight: 1, arbitrary: fc.constantFrom(0, Math.PI / 2, -Math.PI / 2, Math.PI) },
);
export const angles = fc.record({ yaw: angle, pitch: angle, roll: angle }, {
  noNullPrototype: true,
});

/** The tolerance is relative to the largest expected number, or to 1 if that is more. */
export function assertClose(
  actual: Iterable<number>,
  expected: Iterable<number>,
  tolerance = 1e-10,
): void {
  const ours = [...actual];
  const theirs = [...expected];
  assertEquals(ours.length, theirs.length);
  const limit = tolerance * Math.max(1, ...theirs.map(Math.abs));
  if (ours.every((value, index) => Math.abs(value - theirs[index]) <= limit)) return;
  assert(false, `[${ours}] is not within ${limit} of [${theirs}]`);
}
