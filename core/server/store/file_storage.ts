import { DraftFile, hasDatabase, lockStore, realPathOf, sizeOf, statOf } from "./files.ts";
import type { RoomData, RoomWrite, Storage } from "./storage.ts";
import { storeErrorOf, withStoreErrors } from "./store_error.ts";
import { Tables } from "./tables.ts";
import { checkWal } from "./wal_check.ts";

/** SQLite reuses its write-ahead log at about 4 MB. After a larger save, it is cut back to this. */
const WAL_LIMIT_BYTES = 8 * 2 ** 20;

/** A store's SQLite file, which this process alone writes while it is open. */
export class FileStorage implements Storage {
  readonly label: string;
  readonly tables: Tables;
  readonly #path: string;
  readonly #lock: Deno.FsFile;

  constructor(path: string) {
    this.label = `the store ${JSON.stringify(path)}`;
    const action = `open ${this.label}`;
    let lock: Deno.FsFile | undefined;
    try {
      this.#path = realPathOf(path);
      // This refuses a directory before a lock file is made for it.
      hasDatabase(action, this.#path);
      this.#lock = lock = lockStore(action, this.#path);
      if (!hasDatabase(action, this.#path)) createStore(this.#path, []);
      this.tables = openForWriting(action, this.#path);
    } catch (cause) {
      lock?.close();
      throw storeErrorOf(action, cause);
    }
  }

  get bytes(): number {
    return sizeOf(this.#path) + sizeOf(`${this.#path}-wal`);
  }

  listRooms(): Iterable<string> {
    return this.tables.listRooms();
  }

  countEntries(name: string): number {
    return this.tables.countEntries(name);
  }

  read(name: string): RoomData {
    const action = `read ${this.label}`;
    return withStoreErrors(action, () => this.tables.read(action, name));
  }

  write(writes: readonly RoomWrite[]): void {
    withStoreErrors(`write to ${this.label}`, () => this.tables.write(writes));
  }

  keepCopy(name: string): string {
    const { entries, ...base } = this.read(name);
    return withStoreErrors(`keep a copy of what would be dropped from ${this.label}`, () => {
      let number = 1;
      while (statOf(`${this.#path}.dropped-${number}`)) number++;
      const path = `${this.#path}.dropped-${number}`;
      createStore(path, [{ name, base, entries }]);
      return path;
    });
  }

  close(): void {
    try {
      withStoreErrors(`close ${this.label}`, () => this.tables.close());
    } finally {
      this.#lock.close();
    }
  }
}

function createStore(path: string, writes: readonly RoomWrite[]): void {
  const draft = new DraftFile(path, "partial");
  try {
    const tables = new Tables(draft.path, "write");
    try {
      // `publish` does the one sync that is needed.
      tables.database.exec("PRAGMA synchronous = OFF");
      tables.createSchema();
      tables.write(writes);
    } finally {
      tables.close();
    }
    draft.publish();
  } finally {
    draft.discard();
  }
}

function openForWriting(action: string, path: string): Tables {
  // SQLite would silently open a read-only file for reading.
  Deno.openSync(path, { write: true }).close();
  // A connection that can write moves a crashed server's write-ahead log into the file as it closes.
  // So that a refused store stays as it is, one that cannot write checks it first.
  if (sizeOf(`${path}-wal`) > 0) {
    checkWal(action, path);
    const reader = new Tables(path, "read");
    try {
      reader.verify(action);
    } finally {
      reader.close();
    }
  }
  const tables = new Tables(path, "write");
  try {
    tables.verify(action);
    tables.database.exec(`
      PRAGMA synchronous = FULL;
      PRAGMA fullfsync = ON;
      PRAGMA journal_mode = WAL;
      PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES};
    `);
    return tables;
  } catch (error) {
    tables.close();
    throw error;
  }
}
