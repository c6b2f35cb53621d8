import { assert } from "@std/assert";
import { checkAgainstBruteForce } from "./brute_force.ts";

Deno.test("changed, added and removed agree with brute force, through restores", () => {
  assert(checkAgainstBruteForce(0, 60, 0) > 500);
});
