/**
 * The **store** keeps a server's rooms. For each it has the last save, and a log of what the host
 * has done to the game since. After a crash, a replay of the log gives the game of the last commit.
 *
 * The modules that use SQLite are imported only when there is a file to open.
 *
 * @module
 */
import { checkPositive, refuse } from "../../errors/checks.ts";
import { MemoryStorage } from "./storage.ts";
import { Store, type StoreOptions } from "./store.ts";
import type { StoreReader } from "./store_reader.ts";

export type { SeatRecord } from "./log_entry.ts";
export type { Store, StoredRoom, StoreOptions } from "./store.ts";
export { StoreError, type StoreErrorKind } from "./store_error.ts";

/** Opens a store, or creates it. With no path, rooms are kept in memory until it is closed. */
export async function openStore(path: string | undefined, options: StoreOptions): Promise<Store> {
  checkPositive("open a store", "saveSeconds", options.saveSeconds);
  if (path === undefined) return new Store(new MemoryStorage(), options);
  checkPath("open a store", "its path", path);
  const { FileStorage } = await import("./file_storage.ts");
  return new Store(new FileStorage(path), options);
}

/** Opens a store that exists, only to check its rooms. */
export async function readStore(path: string): Promise<StoreReader> {
  const { StoreReader } = await import("./store_reader.ts");
  return new StoreReader(path);
}

/**
 * Copies a server's store to one file, as it was at one commit. A server may be running on it, in
 * this process or another. The copy is checked, and only then replaces any file at `destination`. It
 * is itself a store, so a server can be started on it. A missing folder is created. Rejects with a
 * `StoreError`.
 *
 * ```ts ignore
 * import { backUpStore } from "@basalt/core/server";
 *
 * await backUpStore("world.db", "backups/monday.db");
 * ```
 */
export async function backUpStore(path: string, destination: string): Promise<void> {
  checkPath("back up a store", "its path", path);
  checkPath("back up a store", "the destination", destination);
  const { copyStore } = await import("./backup.ts");
  await copyStore(path, destination);
}

function checkPath(action: string, name: string, path: unknown): void {
  if (typeof path !== "string" || path === "") refuse(action, name, "the path of a file", path);
}
