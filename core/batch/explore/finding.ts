/** A **finding** is a failure as one seed met it. Findings with the same key are one failure. */
import { messageOf } from "../../errors/checks.ts";

/** A thrown error, a broken invariant, NaN in the state, or a difference after a save and load. */
export type FailureKind = "error" | "invariant" | "nan" | "desync";

export interface Finding {
  readonly kind: FailureKind;
  readonly key: string;
  readonly message: string;
  readonly stack: string;
  /** For a desync, the tick of the save. */
  readonly saveAt?: number | undefined;
}

/** What the checks throw. `subject` says what is wrong, without the details of this one time. */
export class CheckError extends Error {
  saveAt: number | undefined;

  constructor(
    readonly kind: FailureKind,
    readonly subject: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = "CheckError";
  }
}

export function findingOf(error: unknown): Finding {
  const message = messageOf(error);
  const { kind, subject } = error instanceof CheckError
    ? error
    : { kind: "error" as const, subject: withoutDetails(message) };
  const saveAt = error instanceof CheckError ? error.saveAt : undefined;
  return { kind, key: `${kind} ${subject}`, message, stack: stackOf(error), saveAt };
}

/** Blanks out the entities, quoted values and numbers of a message. Digits inside names stay. */
export function withoutDetails(message: string): string {
  return message
    .replace(/"(?:[^"\\]|\\.)*"/g, "#")
    .replace(/\b\d+v\d+(?: #)?/g, "#")
    .replace(/-?(?:(?<!\w)\d+(?:\.\d+)?(?:e[-+]?\d+)?|\bNaN\b|\bInfinity\b)/g, "#")
    .replace(/#(?:, ?#)+/g, "#");
}

/** The frames of the innermost cause, which is where the game's own code threw. */
function stackOf(error: unknown): string {
  if (error instanceof CheckError && error.cause === undefined) return "";
  const seen = new Set<unknown>();
  while (error instanceof Error && error.cause instanceof Error && !seen.has(error)) {
    seen.add(error);
    error = error.cause;
  }
  const lines = error instanceof Error ? error.stack?.split("\n") ?? [] : [];
  const frames = lines.filter((line) => line.startsWith("    at "));
  // What lies below the frame depends on how the seed was run.
  const end = frames.findIndex((line) => /\b(?:Scheduler\.run|checkInvariant|Game\.)/.test(line));
  return frames.slice(0, end < 0 ? undefined : end).join("\n");
}
