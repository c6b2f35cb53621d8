/** What went wrong with a store. */
export type StoreErrorKind =
  /** The disk has no room, or the file may not grow. */
  | "full"
  /** The file is not a whole and undamaged store. */
  | "damaged"
  /** A later version of Basalt wrote the store. */
  | "newer"
  /** Another server has the store open. */
  | "inUse"
  /** The file is missing, is a directory or is read-only, or the disk has failed. */
  | "inaccessible"
  /** The game cannot load a room's save, or does not reproduce its log. */
  | "rulesChanged"
  /** The game has a value or an event that cannot be saved. */
  | "unsaveable";

/**
 * A store could not be opened, read or written. Everything that was committed before is still in
 * it. The message names the file, the cause and the remedy.
 *
 * ```ts
 * import { backUpStore, StoreError } from "@basalt/core/server";
 * import { assertEquals, assertRejects } from "@std/assert";
 *
 * const error = await assertRejects(() => backUpStore("missing.db", "copy.db"), StoreError);
 * assertEquals(error.kind, "inaccessible");
 * ```
 */
export class StoreError extends Error {
  /** The name that is shown with the message. */
  override readonly name: string = "StoreError";
  /** What went wrong. */
  readonly kind: StoreErrorKind;

  /** Makes an error of a kind. */
  constructor(kind: StoreErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

const RESTORE = "Nothing was changed. Restore a backup, or move the store away to start afresh";

export function damagedError(action: string, problem: string, cause?: unknown): StoreError {
  const message = `Cannot ${action}: it is damaged (${problem}). ${RESTORE}`;
  return new StoreError("damaged", message, { cause });
}

/**
 * Runs a job on a store's files, and turns what SQLite or the system throws into a `StoreError`. It
 * goes by the message, because Deno gives only some of SQLite's errors a code.
 */
export function withStoreErrors<T>(action: string, job: () => T): T {
  try {
    return job();
  } catch (cause) {
    throw storeErrorOf(action, cause);
  }
}

export function storeErrorOf(action: string, cause: unknown): StoreError {
  if (cause instanceof StoreError) return cause;
  const problem = cause instanceof Error ? cause.message : String(cause);
  const error = (kind: StoreErrorKind, advice: string): StoreError =>
    new StoreError(kind, `Cannot ${action}: ${problem}. ${advice}`, { cause });
  // The system's messages go on to quote a path, which may contain any words.
  const words = problem.split(/['"]/)[0];
  if (/disk is full|no space left|file too large|quota exceeded/i.test(words)) {
    return error("full", "Everything committed so far is kept. Free some disk space");
  }
  if (/disk I\/O error/.test(words)) {
    return error(
      "full",
      "The disk is full or failing, or the file has reached a size limit. " +
        "Everything committed so far is kept. Free some disk space, or raise the limit",
    );
  }
  if (/malformed|not a database|no such (table|column)|unsupported file format/.test(words)) {
    return damagedError(action, problem, cause);
  }
  if (/is locked/.test(words)) return error("inUse", "Close the program that is writing to it");
  return error(
    "inaccessible",
    "Check the path, and that this user may read and write the file and its directory",
  );
}
