import { checkFinite, checkNonNegative } from "../errors/checks.ts";
import { StrictMath } from "../math/strict_math.ts";
import { hasReached } from "./game_time.ts";

/**
 * Moves a value toward a target so that the gap halves every `halfLife` seconds, at any frame rate.
 * A half-life of 0 closes the gap as soon as any time passes.
 *
 * @example
 * ```ts
 * import { smoothTo } from "@basalt/core";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * let zoom = 0;
 * for (let i = 0; i < 60; i++) zoom = smoothTo(zoom, 8, 1 / 60, 0.5);
 * assertAlmostEquals(zoom, 6);
 * ```
 */
export function smoothTo(value: number, target: number, dt: number, halfLife: number): number {
  const action = "smooth a value";
  checkFinite(action, "the value", value);
  checkFinite(action, "the target", target);
  checkNonNegative(action, "dt", dt);
  checkNonNegative(action, "the half-life", halfLife);
  if (dt === 0) return value;
  if (halfLife === 0) return target;
  return target + (value - target) * StrictMath.exp(-Math.LN2 * dt / halfLife);
}

/**
 * Moves a value toward a target by `maxDelta`, usually a speed times `dt`, and stops exactly on it.
 *
 * @example
 * ```ts
 * import { moveToward } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * assertEquals(moveToward(10, 0, 4), 6);
 * assertEquals(moveToward(2, 0, 4), 0);
 * ```
 */
export function moveToward(value: number, target: number, maxDelta: number): number {
  const action = "move a value";
  checkFinite(action, "the value", value);
  checkFinite(action, "the target", target);
  checkNonNegative(action, "maxDelta", maxDelta);
  // The tolerance lets ten moves of 0.1 cover 1, with no rounding error left for an eleventh.
  if (hasReached(maxDelta, Math.abs(target - value))) return target;
  return value < target ? value + maxDelta : value - maxDelta;
}

/**
 * Turns an angle toward another by `maxDelta` radians, the short way round, and stops exactly on it.
 *
 * @example
 * ```ts
 * import { turnToward } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * assertEquals(turnToward(3, -3, 0.125), 3.125);
 * assertEquals(turnToward(3, -3, 1), -3);
 * ```
 */
export function turnToward(angle: number, target: number, maxDelta: number): number {
  const action = "turn an angle";
  const turn = 2 * Math.PI;
  checkFinite(action, "the angle", angle);
  checkFinite(action, "the target", target);
  checkNonNegative(action, "maxDelta", maxDelta);
  const gap = target - angle - turn * Math.round((target - angle) / turn);
  if (hasReached(maxDelta, Math.abs(gap))) return target;
  return gap < 0 ? angle - maxDelta : angle + maxDelta;
}
