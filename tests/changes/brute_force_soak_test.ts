import { assert } from "@std/assert";
import { checkAgainstBruteForce } from "./brute_force.ts";

Deno.test("changed, added and removed agree with brute force over many seeds", () => {
  for (let seed = 1; seed <= 8; seed++) assert(checkAgainstBruteForce(seed, 150, 0) > 1000);
});

Deno.test("they agree in a world that uses generated code, and grows past a block", () => {
  assert(checkAgainstBruteForce(20, 50, 1020) > 300);
});
