/** A room as bytes. */
export interface RoomData {
  readonly header: Uint8Array;
  /** An ordinary save. */
  readonly save: Uint8Array;
  /** The entries of its log, oldest first. */
  readonly entries: readonly Uint8Array[];
}

/** A change to one room. */
export interface RoomWrite {
  readonly name: string;
  /** A new save, which replaces the old one and its whole log. */
  readonly base: Pick<RoomData, "header" | "save"> | undefined;
  /** Entries to append after that. */
  readonly entries: readonly Uint8Array[];
}

/** Where a store's bytes are kept. It knows nothing of games. Its errors are `StoreError`s. */
export interface Storage {
  /** For messages, such as `the store "world.db"`. */
  readonly label: string;
  readonly bytes: number;
  listRooms(): Iterable<string>;
  /** The length of a room's log. */
  countEntries(name: string): number;
  read(name: string): RoomData;
  /** Makes all of the changes, or throws and makes none. */
  write(writes: readonly RoomWrite[]): void;
  /** Copies one room to a new store beside this one, and returns its path, if it has files. */
  keepCopy(name: string): string | undefined;
  close(): void;
}

/** Keeps rooms until the process ends, so that one which is put away comes back as it was. */
export class MemoryStorage implements Storage {
  readonly label = "the store in memory";
  readonly bytes = 0;
  readonly #rooms = new Map<string, RoomData & { readonly entries: Uint8Array[] }>();

  listRooms(): Iterable<string> {
    return this.#rooms.keys();
  }

  countEntries(name: string): number {
    return this.read(name).entries.length;
  }

  read(name: string): RoomData {
    return this.#rooms.get(name)!;
  }

  write(writes: readonly RoomWrite[]): void {
    for (const { name, base, entries } of writes) {
      if (base) this.#rooms.set(name, { ...base, entries: [] });
      for (const entry of entries) this.#rooms.get(name)!.entries.push(entry);
    }
  }

  keepCopy(): undefined {
    return undefined;
  }

  close(): void {
    this.#rooms.clear();
  }
}
