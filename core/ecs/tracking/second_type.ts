/** For untyped code, which may pass several types as it does to `having`, or a relation's target. */
export function refuseSecondType(method: string): never {
  throw new TypeError(
    `Cannot use ${method} with an argument after the type: it takes one type, and no target. ` +
      `Call ${method} once for each type`,
  );
}
