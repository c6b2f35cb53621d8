import { messageOf } from "./checks.ts";

/** Runs every job even if some throw, and then throws what they threw. */
export function runAll(jobs: readonly (() => void)[]): void {
  const errors: unknown[] = [];
  for (const job of jobs) {
    try {
      job();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length === 1) throw errors[0];
  if (errors.length > 1) throw new AggregateError(errors, errors.map(messageOf).join("\nThen: "));
}
