import { show } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import type { Game } from "../../game/game.ts";
import { loopOf } from "../../game/layers.ts";
import type { Protocol } from "../../net/protocol/protocol.ts";
import type { SeatRecord } from "./log_entry.ts";
import { checkRoom, recoverRoom } from "./recovery.ts";
import { RoomWriter } from "./room_writer.ts";
import type { RoomWrite, Storage } from "./storage.ts";

export interface StoreOptions {
  /** Whether a room whose log no longer replays goes on from the last entry that does. */
  readonly dropUnreplayable: boolean;
  /** The seconds of frames between two saves of a room. */
  readonly saveSeconds: number;
}

/** A room that is open in a store. */
export interface StoredRoom {
  readonly isNew: boolean;
  /** Who was seated when the server died. Send their leave events and step before anyone joins. */
  readonly abandonedSeats: readonly SeatRecord[];
  /** What `dropUnreplayable` dropped and where its copy is, as a line for the server's log. */
  readonly dropped: string | undefined;
  /** Call it in the same turn as the join or leave events are sent. */
  setSeats(seats: readonly SeatRecord[]): void;
  /** Saves, and stops recording. If the write fails, the room stays open. */
  close(): void;
  /** After a frame threw: stores no more of this game, and returns a recording up to that frame. */
  abandon(): Uint8Array<ArrayBuffer>;
}

/** The rooms of one server. Call its methods between frames. */
export class Store {
  readonly #storage: Storage;
  readonly #options: StoreOptions;
  readonly #roomNames: Set<string>;
  readonly #writers = new Map<string, RoomWriter>();
  #isClosed = false;

  constructor(storage: Storage, options: StoreOptions) {
    this.#storage = storage;
    this.#options = options;
    this.#roomNames = new Set(storage.listRooms());
  }

  get roomNames(): ReadonlySet<string> {
    return this.#roomNames;
  }

  /** The rooms that are not open and have a log to replay, because they were not closed. */
  get unfinishedRooms(): ReadonlySet<string> {
    return new Set(
      [...this.#roomNames].filter((name) =>
        !this.#writers.has(name) && this.#storage.countEntries(name) > 0
      ),
    );
  }

  /** The size of its files. */
  get bytes(): number {
    return this.#storage.bytes;
  }

  /**
   * Brings a freshly booted game to the room's last commit, unless the room is new. Then it saves
   * the game and records it. If it throws, the room is as it was, and the game should be disposed.
   */
  openRoom(name: string, game: Game, protocol: Protocol): StoredRoom {
    this.#checkOpen("open a room");
    if (!name.isWellFormed() || name.includes("\0")) {
      throw new TypeError(`Cannot open the room ${show(name)}: its name is not valid text`);
    }
    if (this.#writers.has(name)) {
      throw new Error(`Cannot open the room ${show(name)}: it is already open`);
    }
    const isNew = !this.#roomNames.has(name);
    const { seats, dropped } = isNew
      ? { seats: [], dropped: undefined }
      : recoverRoom(this.#storage, name, game, this.#options.dropUnreplayable);
    if (!isNew) releaseInput(game, protocol);
    // Even a room with no log is saved again, since a migration may have changed its state.
    const writer = new RoomWriter(name, this.#storage.label, game, seats);
    try {
      this.#write([writer], () => writer.prepare(false));
    } catch (error) {
      writer.stop();
      throw error;
    }
    this.#writers.set(name, writer);
    this.#roomNames.add(name);
    return {
      isNew,
      abandonedSeats: seats,
      dropped,
      setSeats: (seats) => writer.setSeats(seats),
      close: () => this.#closeRoom(name, writer),
      abandon: () => {
        if (this.#writers.get(name) === writer) this.#writers.delete(name);
        return writer.abandon();
      },
    };
  }

  /** Throws if a stored room would not open in this freshly booted game. It writes nothing. */
  checkRoom(name: string, game: Game): void {
    checkRoom(this.#storage, name, game, this.#options.dropUnreplayable);
  }

  /**
   * Replaces an unfinished room's log by a save of its last commit, which other rules can load. It
   * runs no further step and drops nothing. The seats stay occupied until the room is next opened.
   */
  finishRoom(name: string, game: Game): void {
    this.#checkOpen("save a room");
    const { seats } = recoverRoom(this.#storage, name, game, false);
    const writer = new RoomWriter(name, this.#storage.label, game, seats);
    try {
      this.#write([writer], () => writer.prepare(false));
    } finally {
      writer.stop();
    }
  }

  /**
   * Makes every frame that any open room has run durable, in one transaction. Of the rooms that are
   * due for a save, it saves the one that has waited longest. If it throws, it can be tried again.
   */
  commit(): void {
    this.#checkOpen("commit");
    let mostUrgent: RoomWriter | undefined;
    let highest = 0;
    for (const writer of this.#writers.values()) {
      const urgency = writer.saveUrgency(this.#options.saveSeconds);
      if (urgency < 1 || urgency <= highest) continue;
      mostUrgent = writer;
      highest = urgency;
    }
    this.#write([...this.#writers.values()], (writer) => writer.prepare(writer === mostUrgent));
  }

  /** Closes every open room, and then the file, even if a room fails. A second call does nothing. */
  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const writers = [...this.#writers];
    runAll([
      ...writers.map(([name, writer]) => () => this.#closeRoom(name, writer)),
      ...writers.map(([, writer]) => () => writer.stop()),
      () => this.#writers.clear(),
      () => this.#storage.close(),
    ]);
  }

  #closeRoom(name: string, writer: RoomWriter): void {
    if (this.#writers.get(name) !== writer) return;
    this.#write([writer], () => writer.prepareLast());
    writer.stop();
    this.#writers.delete(name);
    if (writer.failure) throw writer.failure;
  }

  #write(
    writers: readonly RoomWriter[],
    prepare: (writer: RoomWriter) => RoomWrite | undefined,
  ): void {
    const writes = writers.flatMap((writer) => prepare(writer) ?? []);
    if (writes.length > 0) this.#storage.write(writes);
    for (const writer of writers) writer.markStored();
  }

  #checkOpen(action: string): void {
    if (this.#isClosed) throw new Error(`Cannot ${action}: ${this.#storage.label} is closed`);
  }
}

/** A stored game still holds the buttons of clients that are gone. Seat 0 is the host's own. */
function releaseInput(game: Game, { actions = [] }: Protocol): void {
  const names = new Set(actions.map(({ name }) => name));
  for (const seat of loopOf(game.world).seats.all) {
    if (seat.number > 0 && names.has(seat.actions.name)) seat.apply({});
  }
}
