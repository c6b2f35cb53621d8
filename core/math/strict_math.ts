import { acos, asin, atan, atan2 } from "./strict_math_arc.ts";
import { exp, hypot, log, pow } from "./strict_math_power.ts";
import { cos, sin, tan } from "./strict_math_trig.ts";

/**
 * The `Math` functions whose last bit differs between JavaScript engines, in versions that give
 * the same bits on all of them. Use these in simulation code.
 *
 * Each is within 1e-14 of the `Math` function of the same name over the whole domain, and treats
 * NaN, the infinities and the signed zeros as it does. Angles are in radians.
 *
 * @example
 * ```ts
 * import { StrictMath } from "@basalt/core";
 * import { assertAlmostEquals, assertEquals } from "@std/assert";
 *
 * assertEquals(StrictMath.pow(10, 3), 1000);
 * assertEquals(StrictMath.hypot(3, 4), 5);
 * assertAlmostEquals(StrictMath.sin(1e22), Math.sin(1e22), 1e-14);
 * ```
 */
export const StrictMath: {
  /** The sine of an angle. */
  readonly sin: (angle: number) => number;
  /** The cosine of an angle. */
  readonly cos: (angle: number) => number;
  /** The tangent of an angle. */
  readonly tan: (angle: number) => number;
  /** The angle from -pi/2 to pi/2 whose sine is x, or NaN outside [-1, 1]. */
  readonly asin: (x: number) => number;
  /** The angle from 0 to pi whose cosine is x, or NaN outside [-1, 1]. */
  readonly acos: (x: number) => number;
  /** The angle from -pi/2 to pi/2 whose tangent is x. */
  readonly atan: (x: number) => number;
  /** The angle from -pi to pi between the positive x axis and the point (x, y). */
  readonly atan2: (y: number, x: number) => number;
  /** e to the power x. */
  readonly exp: (x: number) => number;
  /** The natural logarithm of x. */
  readonly log: (x: number) => number;
  /** The base to the power of the exponent. Use it in place of the power operator too. */
  readonly pow: (base: number, exponent: number) => number;
  /** The square root of the sum of the squares, without overflow on the way. */
  readonly hypot: (...values: number[]) => number;
} = Object.freeze({ sin, cos, tan, asin, acos, atan, atan2, exp, log, pow, hypot });
