/**
 * Stands in for `@std/assert` where JSR cannot be reached. It offers a subset with the same
 * signatures and meaning, so that every test also passes against the real package.
 *
 * @module
 */
import { AssertionError, deepStrictEqual, notDeepStrictEqual, strictEqual } from "node:assert";

// deno-lint-ignore no-explicit-any
type ErrorClass<E extends Error> = abstract new (...args: any[]) => E;

function fail(problem: string, msg?: string): never {
  throw new AssertionError({ message: msg ? `${problem}: ${msg}` : problem });
}

export function assert(expr: unknown, msg = ""): asserts expr {
  if (!expr) fail("Expected a truthy value", msg);
}

export function assertFalse(
  expr: unknown,
  msg = "",
): asserts expr is false | 0 | "" | null | undefined {
  if (expr) fail("Expected a falsy value", msg);
}

/** Unlike the real one, this tells 0 from -0, so it passes less, never more. */
export function assertEquals<T>(actual: T, expected: T, msg?: string): void {
  deepStrictEqual(actual, expected, msg);
}

export function assertNotEquals<T>(actual: T, expected: T, msg?: string): void {
  if (actual === expected) fail(`Expected something other than ${Deno.inspect(expected)}`, msg);
  notDeepStrictEqual(actual, expected, msg);
}

export function assertStrictEquals<T>(
  actual: unknown,
  expected: T,
  msg?: string,
): asserts actual is T {
  strictEqual(actual, expected, msg);
}

export function assertAlmostEquals(
  actual: number,
  expected: number,
  tolerance = Number.isFinite(expected) ? Math.abs(expected * 1e-7) : 1e-7,
  msg?: string,
): void {
  if (Object.is(actual, expected) || Math.abs(expected - actual) <= tolerance) return;
  fail(`Expected ${actual} to be within ${tolerance} of ${expected}`, msg);
}

export function assertStringIncludes(actual: string, expected: string, msg?: string): void {
  if (!actual.includes(expected)) fail(`Expected "${actual}" to include "${expected}"`, msg);
}

function checkError(error: unknown, kind?: ErrorClass<Error> | string, includes?: string): unknown {
  if (typeof kind !== "function") return error;
  if (!(error instanceof kind)) fail(`Expected a ${kind.name}, but got ${Deno.inspect(error)}`);
  if (includes !== undefined) assertStringIncludes(error.message, includes);
  return error;
}

export function assertThrows(fn: () => unknown, msg?: string): unknown;
export function assertThrows<E extends Error = Error>(
  fn: () => unknown,
  kind: ErrorClass<E>,
  msgIncludes?: string,
  msg?: string,
): E;
export function assertThrows(
  fn: () => unknown,
  kind?: ErrorClass<Error> | string,
  msgIncludes?: string,
  msg?: string,
): unknown {
  try {
    fn();
  } catch (error) {
    return checkError(error, kind, msgIncludes);
  }
  fail("Expected the function to throw", typeof kind === "string" ? kind : msg);
}

export function assertRejects(fn: () => PromiseLike<unknown>, msg?: string): Promise<unknown>;
export function assertRejects<E extends Error = Error>(
  fn: () => PromiseLike<unknown>,
  kind: ErrorClass<E>,
  msgIncludes?: string,
  msg?: string,
): Promise<E>;
export async function assertRejects(
  fn: () => PromiseLike<unknown>,
  kind?: ErrorClass<Error> | string,
  msgIncludes?: string,
  msg?: string,
): Promise<unknown> {
  // Outside the try: a function that throws before it returns a promise has not rejected.
  const promise = fn();
  try {
    await promise;
  } catch (error) {
    return checkError(error, kind, msgIncludes);
  }
  fail("Expected the function to reject", typeof kind === "string" ? kind : msg);
}
