/** The tables of a store's SQLite file, and the checksums of their rows. */
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { crc32 } from "node:zlib";
import { show } from "../../errors/checks.ts";
import type { RoomData, RoomWrite } from "./storage.ts";
import { damagedError, StoreError } from "./store_error.ts";

/** The newest format, kept in SQLite's `user_version`. */
const FORMAT = 1;
/** "BSLT" in ASCII. */
const APPLICATION_ID = 0x42534c54;

/**
 * An entry's `id` is its room's `id` times this, plus its index in the log. A room's log is then one
 * range of the table, which needs no index, so a commit writes as few pages as it can.
 */
const IDS_PER_ROOM = 2 ** 24;

const SCHEMA = `
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT};
  CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    checksum INTEGER NOT NULL,
    header BLOB NOT NULL,
    save BLOB NOT NULL
  ) STRICT;
  CREATE TABLE log (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, entry BLOB NOT NULL) STRICT;
`;

interface RoomRow {
  readonly id: number;
  readonly name: string;
  readonly checksum: number;
  readonly header: Uint8Array;
  readonly save: Uint8Array;
}

interface LogRow {
  readonly id: number;
  readonly checksum: number;
  readonly entry: Uint8Array;
}

/** Where a room's next entry goes. */
interface LogEnd {
  readonly roomId: number;
  readonly length: number;
  /** Of the last entry, or of the room. Each entry's checksum continues from the one before. */
  readonly checksum: number;
}

function checksumOfRoom(name: string, { header, save }: Omit<RoomData, "entries">): number {
  return crc32(save, crc32(header, crc32(name)));
}

/** One connection to a store's file. It throws SQLite's errors as they are. */
export class Tables {
  readonly database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #ends = new Map<string, LogEnd>();
  #nextRoomId = 1;

  constructor(path: string, access: "read" | "write") {
    this.database = new DatabaseSync(path, { readOnly: access === "read" });
    // Other connections hold SQLite's locks only briefly, while they open or close.
    this.database.exec("PRAGMA busy_timeout = 2000");
  }

  createSchema(): void {
    this.database.exec(`BEGIN; ${SCHEMA} COMMIT;`);
  }

  /** Throws unless the file is a store of a known format. */
  checkFormat(action: string): void {
    if (this.#pragma("application_id") !== APPLICATION_ID) {
      throw new StoreError(
        "damaged",
        `Cannot ${action}: it is an SQLite database, but not a Basalt store. ` +
          "Nothing was changed. Give another path",
      );
    }
    const format = this.#pragma("user_version") as number;
    if (format < 1) throw damagedError(action, `its format is ${format}`);
    if (format > FORMAT) {
      throw new StoreError(
        "newer",
        `Cannot ${action}: it is of format ${format}, newer than the ${FORMAT} that this Basalt reads. ` +
          "Nothing was changed. Upgrade Basalt",
      );
    }
  }

  /** Reads the whole file, and throws if any of it is damaged. Call it before `write`. */
  verify(action: string): void {
    this.checkFormat(action);
    const report = String(this.#pragma("integrity_check(1)"));
    if (report !== "ok") throw damagedError(action, report.replaceAll("\n", " "));
    let entryCount = 0;
    for (const { name } of this.#prepare("SELECT name FROM rooms ORDER BY id").all()) {
      const [{ entries }, end] = this.#readRoom(action, name as string);
      this.#ends.set(name as string, end);
      this.#nextRoomId = end.roomId + 1;
      entryCount += entries.length;
    }
    if (this.#prepare("SELECT count(*) AS count FROM log").get()!.count !== entryCount) {
      throw damagedError(action, "part of its log belongs to no room");
    }
  }

  listRooms(): Iterable<string> {
    return this.#ends.keys();
  }

  countEntries(name: string): number {
    return this.#ends.get(name)!.length;
  }

  read(action: string, name: string): RoomData {
    return this.#readRoom(action, name)[0];
  }

  /** Makes the changes in one transaction. */
  write(writes: readonly RoomWrite[]): void {
    const [first] = writes;
    // The usual commit is one statement, which is a transaction by itself.
    if (writes.length === 1 && !first.base && first.entries.length === 1) {
      return void this.#ends.set(first.name, this.#writeRoom(first));
    }
    this.#prepare("BEGIN IMMEDIATE").run();
    try {
      const ends = writes.map((write) => this.#writeRoom(write));
      this.#prepare("COMMIT").run();
      writes.forEach(({ name }, index) => this.#ends.set(name, ends[index]));
    } catch (error) {
      // After some errors, SQLite has already rolled back.
      if (this.database.isTransaction) this.database.exec("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    this.database.close();
  }

  #readRoom(action: string, name: string): [RoomData, LogEnd] {
    const room = this.#prepare("SELECT * FROM rooms WHERE name = ?").get(name) as unknown as
      | RoomRow
      | undefined;
    if (!room || room.checksum !== checksumOfRoom(name, room)) {
      throw damagedError(action, `the save of the room ${show(name)} does not match its checksum`);
    }
    const firstId = room.id * IDS_PER_ROOM;
    const rows = this.#prepare("SELECT * FROM log WHERE id >= ? AND id < ? ORDER BY id")
      .all(firstId, firstId + IDS_PER_ROOM) as unknown as LogRow[];
    let { checksum } = room;
    rows.forEach((row, index) => {
      checksum = crc32(row.entry, checksum);
      if (row.id === firstId + index && row.checksum === checksum) return;
      throw damagedError(
        action,
        `entry ${index + 1} in the log of the room ${show(name)} does not match its checksum`,
      );
    });
    return [
      { header: room.header, save: room.save, entries: rows.map(({ entry }) => entry) },
      { roomId: room.id, length: rows.length, checksum },
    ];
  }

  #writeRoom({ name, base, entries }: RoomWrite): LogEnd {
    let { roomId, length, checksum } = this.#ends.get(name) ??
      { roomId: this.#nextRoomId++, length: 0, checksum: 0 };
    const firstId = roomId * IDS_PER_ROOM;
    if (base) {
      length = 0;
      checksum = checksumOfRoom(name, base);
      this.#prepare("DELETE FROM log WHERE id >= ? AND id < ?").run(
        firstId,
        firstId + IDS_PER_ROOM,
      );
      this.#prepare("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)")
        .run(roomId, name, checksum, base.header, base.save);
    }
    for (const entry of entries) {
      checksum = crc32(entry, checksum);
      this.#prepare("INSERT INTO log VALUES (?, ?, ?)").run(firstId + length++, checksum, entry);
    }
    return { roomId, length, checksum };
  }

  #pragma(name: string): unknown {
    return Object.values(this.database.prepare(`PRAGMA ${name}`).get()!)[0];
  }

  #prepare(sql: string): StatementSync {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.database.prepare(sql));
    return this.#statements.get(sql)!;
  }
}
