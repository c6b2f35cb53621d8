/**
 * Whether a number has changed, by the rule that every comparison with an earlier copy uses: NaN is
 * the same as itself, and -0 is the same as 0.
 *
 * ```ts
 * import { differs } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * assertEquals([differs(1, 2), differs(NaN, NaN), differs(0, -0)], [true, false, false]);
 * ```
 */
export function differs(a: number, b: number): boolean {
  return a !== b && (a === a || b === b);
}
