import { assert, assertEquals, assertThrows } from "@std/assert";
import { absorb, checkSeed } from "./random_seed.ts";

Deno.test("seeds that are easy to confuse give distinct states", () => {
  const seeds = [
    ...[1, 2, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, 2 ** 53 - 1].flatMap((n) => [n, -n]),
    ...[0, "0", "1", "", "\0", "\0\0", "ab", "ba", "a".repeat(100), "a".repeat(99) + "b"],
  ];
  assertEquals(new Set(seeds.map((seed) => `${absorb([0, 0, 0, 0], seed)}`)).size, seeds.length);
  assertEquals(absorb([0, 0, 0, 0], -0), absorb([0, 0, 0, 0], 0));
});

Deno.test("a seed never leaves the state all zeros", () => {
  assert(absorb([5, 0, 1, 0], 5).some((word) => word !== 0));
});

Deno.test("a seed that is no safe integer or string is refused", () => {
  for (const seed of [0.5, NaN, Infinity, 2 ** 53, undefined, null, 1n]) {
    assertThrows(() => checkSeed("seed", "it", seed as number), RangeError, `but is ${seed}`);
  }
});
