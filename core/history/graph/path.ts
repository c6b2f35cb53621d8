/** One step of a path in a message: `.name`, or `["odd key"]`. */
export function keyStep(key: string): string {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(key)
    ? `.${key}`
    : `[${JSON.stringify(key)}]`;
}

/** Joins steps, leaving out the middle of a very long path. */
export function joinSteps(steps: readonly string[]): string {
  return steps.length <= 12
    ? steps.join("")
    : `${steps.slice(0, 6).join("")} ... ${steps.slice(-6).join("")}`;
}
