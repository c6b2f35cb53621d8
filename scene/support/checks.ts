/**
 * The pieces of this package's error messages, which read "Cannot <action>: <cause>. <fix>".
 *
 * @module
 */

/** A short description of any value, for an error message. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? `an array of ${value.length}` : "an object";
}

/** Throws the error for a value that breaks a rule. */
export function refuse(action: string, name: string, rule: string, value: unknown): never {
  throw new RangeError(`Cannot ${action}: ${name} must be ${rule}, but is ${show(value)}`);
}

/** Refuses anything but a finite number. */
export function checkFinite(action: string, name: string, value: number): void {
  if (!Number.isFinite(value)) refuse(action, name, "a finite number", value);
}

/** Refuses anything but a finite number above 0. */
export function checkPositive(action: string, name: string, value: number): void {
  if (!Number.isFinite(value) || value <= 0) refuse(action, name, "a finite number above 0", value);
}

/** Refuses anything but three finite coordinates. */
export function checkPoint(action: string, x: number, y: number, z: number): void {
  checkFinite(action, "x", x);
  checkFinite(action, "y", y);
  checkFinite(action, "z", z);
}

/** Refuses anything but a list of three finite numbers. */
export function checkVector(action: string, name: string, vector: ArrayLike<number>): void {
  if (typeof vector !== "object" || vector?.length !== 3) refuse(action, name, "[x, y, z]", vector);
  for (let axis = 0; axis < 3; axis++) {
    if (!Number.isFinite(vector[axis])) checkFinite(action, `${name}[${axis}]`, vector[axis]);
  }
}

/** Refuses an option that is not among `known`, since a misspelt one would do nothing. */
export function checkOptions(action: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(
      `Cannot ${action}: expected an object such as { ${known[0]}: 1 }, but got ${show(options)}`,
    );
  }
  for (const key in options) {
    if (known.includes(key)) continue;
    throw new TypeError(
      `Cannot ${action}: there is no option ${show(key)}. The options are ${known.join(", ")}`,
    );
  }
}
