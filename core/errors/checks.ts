/**
 * The pieces of Basalt's error messages, which read "Cannot <action>: <cause>. <fix>".
 *
 * @module
 */

/** A short description of any value, for an error message. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  }
  if (typeof value === "function") return value.name || "an anonymous function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  const className = Object.getPrototypeOf(value)?.constructor?.name;
  return className && className !== "Object" ? `an instance of ${className}` : "a plain object";
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Throws the error for a value that breaks a rule. */
export function refuse(action: string, name: string, rule: string, value: unknown): never {
  throw new RangeError(`Cannot ${action}: ${name} must be ${rule}, but is ${show(value)}`);
}

/** Refuses anything but a finite number. */
export function checkFinite(action: string, name: string, value: number): void {
  if (!Number.isFinite(value)) refuse(action, name, "a finite number", value);
}

/** Refuses anything but a finite number of 0 or more. */
export function checkNonNegative(action: string, name: string, value: number): void {
  if (!Number.isFinite(value) || value < 0) {
    refuse(action, name, "a finite number, 0 or more", value);
  }
}

/** Refuses anything but a finite number above 0. */
export function checkPositive(action: string, name: string, value: number): void {
  if (!Number.isFinite(value) || value <= 0) refuse(action, name, "a finite number above 0", value);
}

/** Refuses anything but a whole number of `least` or more. */
export function checkWhole(action: string, name: string, value: number, least = 0): void {
  if (!Number.isSafeInteger(value) || value < least) {
    refuse(action, name, `a whole number, ${least} or more`, value);
  }
}

/** Refuses anything but a list of three finite numbers. */
export function checkVector(action: string, name: string, vector: ArrayLike<number>): void {
  if (typeof vector !== "object" || vector?.length !== 3) refuse(action, name, "[x, y, z]", vector);
  for (let axis = 0; axis < 3; axis++) {
    if (!Number.isFinite(vector[axis])) checkFinite(action, `${name}[${axis}]`, vector[axis]);
  }
}

/** Refuses anything but a string with something in it. */
export function checkName(action: string, name: string): void {
  if (typeof name !== "string" || name === "") {
    throw new TypeError(
      `Cannot ${action}: a name must be a non-empty string, but is ${show(name)}`,
    );
  }
}

/** Refuses an option that is not among `known`, since a misspelt one would do nothing. */
export function checkOptions(action: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(
      `Cannot ${action}: the options must be an object, but are ${show(options)}`,
    );
  }
  for (const key in options) {
    if (known.includes(key)) continue;
    // A function that makes a feature gets the game's builder, if it is listed without being called.
    if ("addSystem" in options && "world" in options) {
      throw new TypeError(
        `Cannot ${action}: the function was listed as a feature, but it makes one. Call it, with ()`,
      );
    }
    throw new TypeError(
      `Cannot ${action}: there is no option ${show(key)}. The options are ${known.join(", ")}`,
    );
  }
}

/** Refuses a named list of names that is empty or has one twice. */
export function checkNameList(action: string, name: string, names: readonly string[]): void {
  checkName(action, name);
  if (!Array.isArray(names) || names.length === 0) {
    throw new TypeError(`Cannot ${action}: ${name} needs a list of one or more names`);
  }
  names.forEach((each, index) => {
    checkName(action, each);
    if (names.indexOf(each) !== index) {
      throw new TypeError(`Cannot ${action}: ${name} has ${show(each)} twice`);
    }
  });
}

/** Runs a job whose errors give only a cause, and puts the failed action before it. */
export function attempt<T>(action: string, job: () => T): T {
  try {
    return job();
  } catch (cause) {
    throw new Error(`Cannot ${action}: ${messageOf(cause)}`, { cause });
  }
}
