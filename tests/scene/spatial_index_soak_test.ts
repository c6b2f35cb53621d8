import { LAYOUTS, playAgainstBruteForce } from "../../scene/spatial/oracle_test.ts";

Object.keys(LAYOUTS).forEach((layout, index) => {
  Deno.test(`the spatial index agrees with brute force at many sizes: ${layout}`, () => {
    [60, 150, 900].forEach((count, round) => {
      playAgainstBruteForce({ layout, seed: 100 * index + round, count, steps: 6, queries: 80 });
    });
  });
});

Deno.test("the spatial index agrees with brute force past the first block of transient rows", () => {
  playAgainstBruteForce({ layout: "a flat field", seed: 1, count: 12_000, steps: 2, queries: 60 });
});
