/** The file system's part in a store: real paths, the lock, and files that appear whole or not at all. */
import { basename, dirname, join, resolve } from "node:path";
import { damagedError, StoreError } from "./store_error.ts";

/** SQLite's files beside a database, and our lock. */
export const SIDE_SUFFIXES: readonly string[] = ["-wal", "-shm", "-journal", ".lock"];

/** One page of the smallest size. */
const MIN_DATABASE_BYTES = 512;

function unlessMissing<T>(job: () => T): T | undefined {
  try {
    return job();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

export function statOf(path: string): Deno.FileInfo | undefined {
  return unlessMissing(() => Deno.statSync(path));
}

export function sizeOf(path: string): number {
  return statOf(path)?.size ?? 0;
}

/** Follows symbolic links, even to a file that does not exist yet. Its directory must exist. */
export function realPathOf(path: string): string {
  const real = unlessMissing(() => Deno.realPathSync(path));
  if (real !== undefined) return real;
  const directory = Deno.realPathSync(dirname(path));
  const isLink = unlessMissing(() => Deno.lstatSync(path).isSymlink);
  return isLink
    ? realPathOf(resolve(directory, Deno.readLinkSync(path)))
    : join(directory, basename(path));
}

/** Whether there is a database to open. An empty file is none, as from `mktemp`. */
export function hasDatabase(action: string, path: string): boolean {
  const info = statOf(path);
  if (info && !info.isFile) {
    const what = info.isDirectory ? "a directory" : "not an ordinary file";
    throw new StoreError(
      "inaccessible",
      `Cannot ${action}: it is ${what}. Give the path of a file`,
    );
  }
  if (info && info.size >= MIN_DATABASE_BYTES) return true;
  if (info && info.size > 0) throw damagedError(action, "it is too short to be a database");
  // SQLite would delete the write-ahead log.
  if (sizeOf(`${path}-wal`) > 0) {
    throw damagedError(action, "the file is empty or missing, but its -wal file is there");
  }
  return false;
}

export function checkExists(action: string, path: string): void {
  if (hasDatabase(action, path)) return;
  throw new StoreError("inaccessible", `Cannot ${action}: there is no such store. Check the path`);
}

/** Whether a server holds the store's lock. */
export function isInUse(path: string): boolean {
  using file = unlessMissing(() => Deno.openSync(`${path}.lock`));
  return file !== undefined && !file.tryLockSync(false);
}

/**
 * Takes the store's lock, which lasts until the result is closed or the process ends. It is on a
 * file of its own, so it blocks no reader. That file is never deleted, since two servers could then
 * each lock a different one.
 */
export function lockStore(action: string, path: string): Deno.FsFile {
  const file = Deno.openSync(`${path}.lock`, { create: true, write: true });
  let isLocked = false;
  try {
    isLocked = file.tryLockSync(true);
  } finally {
    if (!isLocked) file.close();
  }
  if (isLocked) return file;
  throw new StoreError(
    "inUse",
    `Cannot ${action}: another server is using it. Stop that server, or use another store`,
  );
}

/** A file that is written under another name, so that its path never has half of it. */
export class DraftFile {
  readonly path: string;
  readonly #destination: string;

  constructor(destination: string, suffix: string) {
    this.path = `${destination}.${suffix}`;
    this.#destination = destination;
    this.discard();
  }

  /** Moves it into place, in a way that survives a power loss. */
  publish(): void {
    syncToDisk(this.path, { read: true, write: true });
    Deno.renameSync(this.path, this.#destination);
    // Windows cannot open a directory.
    if (Deno.build.os !== "windows") syncToDisk(dirname(this.#destination), { read: true });
  }

  /** Removes whatever is left of it. */
  discard(): void {
    for (const suffix of ["", ...SIDE_SUFFIXES]) {
      unlessMissing(() => Deno.removeSync(this.path + suffix));
    }
  }
}

function syncToDisk(path: string, options: Deno.OpenOptions): void {
  const file = Deno.openSync(path, options);
  try {
    file.syncSync();
  } finally {
    file.close();
  }
}
