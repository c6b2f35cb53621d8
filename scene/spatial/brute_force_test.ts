import { LAYOUTS, playAgainstBruteForce } from "./oracle_test.ts";

Object.keys(LAYOUTS).forEach((layout, seed) => {
  Deno.test(`queries agree with brute force: ${layout}`, () => {
    playAgainstBruteForce({ layout, seed, count: 400, steps: 2, queries: 60 });
  });
});
