/** Starts rooms on demand, steps them, and puts them away when they are empty. */
import { messageOf } from "../errors/checks.ts";
import type { Game } from "../game/game.ts";
import { ServerReasons } from "../net/protocol/reasons.ts";
import { Schema } from "../net/protocol/schema.ts";
import { isAccident } from "./accidents.ts";
import { bootGame } from "./boot.ts";
import { refuseUnopenableRooms } from "./check.ts";
import { writeCrashRecording } from "./crash_recordings.ts";
import { FailedRooms } from "./failed_rooms.ts";
import { quote } from "./log.ts";
import { Room, type RoomContext } from "./room.ts";
import { type Store, StoreError } from "./store/mod.ts";

export const DEFAULT_ROOM = "default";
const ROOM_NAME = /^[^\p{C}\p{Zl}\p{Zp}]{1,64}$/u;
/** A failed room waits 1 s before it can start again, and twice as long after each further failure. */
const MAX_BACK_OFF_SECONDS = 60;

interface BackOff {
  readonly seconds: number;
  readonly endsAt: number;
}

/** The server that the rooms run in. */
export interface RoomsOwner {
  /** Aborts when the server begins to stop. */
  readonly stopping: AbortSignal;
  /** Stops the server, because the store cannot be written. */
  fail(error: unknown): void;
}

export class Rooms {
  /** What a client's game must match. Every room has the same types as the default room. */
  clientSchema!: Pick<Schema, "fingerprint" | "lines">;
  readonly running = new Map<string, Room>();
  readonly #starting = new Map<string, Promise<Room>>();
  readonly #backOffs = new Map<string, BackOff>();
  readonly #context: RoomContext;
  readonly #store: Store;
  readonly #owner: RoomsOwner;
  readonly #failed: FailedRooms;
  #now = 0;

  constructor(context: RoomContext, store: Store, owner: RoomsOwner) {
    this.#context = context;
    this.#store = store;
    this.#owner = owner;
    this.#failed = new FailedRooms(context, store, (error) => owner.fail(error));
  }

  /** Recovers every room that a crash left unfinished, and starts the default room. */
  async startUp(): Promise<void> {
    const names = new Set(this.#store.unfinishedRooms);
    if (this.#store.roomNames.has(DEFAULT_ROOM)) names.add(DEFAULT_ROOM);
    // Opening a room saves it under these rules, so none is opened if another would be refused.
    if (names.size > 1) await refuseUnopenableRooms(this.#context.settings, this.#store, names);
    for (const name of names) {
      if (name === DEFAULT_ROOM) continue;
      try {
        this.putAway(await this.#bootRoom(name));
      } catch (error) {
        if (error instanceof StoreError) throw error;
        this.#reportFailure(name, error);
      }
    }
    const { game } = await this.#bootRoom(DEFAULT_ROOM).catch((error) => {
      // A program prints only the error's message, and a bug needs its stack.
      if (isAccident(error) || this.#failed.names.has(DEFAULT_ROOM)) {
        this.#reportFailure(DEFAULT_ROOM, error);
      }
      throw error;
    });
    const { fingerprint, lines } = this.#schemaOf(game);
    this.clientSchema = { fingerprint, lines };
  }

  isValidName(name: string): boolean {
    return name === DEFAULT_ROOM || (this.#context.settings.rooms > 1 && ROOM_NAME.test(name));
  }

  isActive(name: string): boolean {
    return this.running.has(name) || this.#starting.has(name);
  }

  /** Whether starting the room would add it to the store. */
  wouldAdd(name: string): boolean {
    return !this.isActive(name) && !this.#store.roomNames.has(name);
  }

  /** Why a room that is not active cannot start now, if it cannot. */
  refusalToStart(name: string): string | undefined {
    const { rooms, storedRooms } = this.#context.settings;
    if (this.#now < (this.#backOffs.get(name)?.endsAt ?? 0)) return ServerReasons.roomFailed;
    if (this.wouldAdd(name)) {
      const { roomNames } = this.#store;
      const adding = [...this.#starting.keys()].filter((other) => !roomNames.has(other));
      if (roomNames.size + adding.length >= storedRooms) return ServerReasons.tooManyRooms;
    }
    const isFull = this.running.size + this.#starting.size >= rooms;
    return isFull && !this.#emptiest() ? ServerReasons.tooManyRooms : undefined;
  }

  /** Gives a room that is active or may start. Joins during its boot share that one boot. */
  open(name: string): Promise<Room> {
    const room = this.running.get(name);
    if (room) {
      // So that it is not put away for another room before the caller has joined.
      room.emptySeconds = 0;
      return Promise.resolve(room);
    }
    if (!this.#starting.has(name)) {
      const isFull = this.running.size + this.#starting.size >= this.#context.settings.rooms;
      if (isFull) this.putAway(this.#emptiest()!);
      this.#starting.set(name, this.#start(name));
    }
    return this.#starting.get(name)!;
  }

  frame(seconds: number): void {
    const { limits } = this.#context.settings;
    this.#now += seconds;
    for (const room of this.running.values()) {
      // A room's first frame must not include the time that its boot took.
      const frameSeconds = room.runningSeconds > 0 ? seconds : room.game.world.clock.fixedDelta;
      if (!this.#tryIn(room, () => room.frame(frameSeconds))) continue;
      if (room.emptySeconds >= limits.emptyRoomTime) this.putAway(room);
    }
    for (const [name, { endsAt }] of this.#backOffs) {
      if (this.#now > endsAt + MAX_BACK_OFF_SECONDS) this.#backOffs.delete(name);
    }
  }

  /** Puts every room away. Returns the names of those that threw instead. */
  putAllAway(): string[] {
    const names: string[] = [];
    for (const room of this.running.values()) {
      if (!this.putAway(room)) names.push(room.name);
    }
    return names;
  }

  /** Waits until the rooms that threw are saved. Returns the names of those that keep a log. */
  async saveFailed(mayWrite: boolean): Promise<string[]> {
    await this.#failed.waitForSaves();
    if (mayWrite) await this.#failed.saveRest();
    return [...this.#failed.unsaved];
  }

  /**
   * Saves and disposes a room, and returns false if it threw instead. It does not wait, so no join
   * can find a room half put away.
   */
  putAway(room: Room): boolean {
    const { settings, reporter } = this.#context;
    let description = "";
    const isSaved = this.#tryIn(room, () => {
      room.dismissGuests();
      description = this.describe(room);
      room.save();
    });
    if (!isSaved) return false;
    const place = settings.store === undefined ? ", in memory only" : "";
    reporter.log.write(`Saved ${description}${reporter.inRoom(room.name)}${place}`);
    this.#remove(room);
    return true;
  }

  describe({ game }: Room): string {
    const { describe, protocol } = this.#context.settings;
    return describe?.(game.world) ?? protocol.name;
  }

  /** Ends every room without saving it, as a crash would. */
  dropAll(): void {
    for (const room of this.running.values()) {
      room.disconnect(ServerReasons.stopped);
      try {
        room.abandon();
      } catch {
        // Only the recording is lost, and it is not wanted.
      }
      this.#remove(room);
    }
  }

  async #start(name: string): Promise<Room> {
    try {
      return await this.#bootRoom(name);
    } catch (error) {
      this.#starting.delete(name);
      if (!this.#owner.stopping.aborted) this.#reportFailure(name, error);
      throw error;
    }
  }

  async #bootRoom(name: string): Promise<Room> {
    const { settings, reporter } = this.#context;
    const { stopping } = this.#owner;
    await this.#failed.savingOf(name);
    stopping.throwIfAborted();
    const game = await bootGame(settings, name, !this.#store.roomNames.has(name), stopping);
    let room: Room;
    try {
      stopping.throwIfAborted();
      // A protocol that does not fit the game is reported before the store is written.
      this.#schemaOf(game);
      const stored = this.#store.openRoom(name, game, settings.protocol);
      if (stored.dropped) reporter.log.write(stored.dropped);
      room = new Room(name, game, stored, this.#context);
    } catch (error) {
      game.dispose();
      throw error;
    }
    this.#starting.delete(name);
    this.running.set(name, room);
    try {
      room.recover(this.#failed.names.has(name));
    } catch (error) {
      throw this.#abandon(room, error);
    }
    return room;
  }

  #schemaOf(game: Game): Schema {
    return Schema.of("start a server", game, this.#context.settings.protocol);
  }

  /** The room that has been empty the longest. */
  #emptiest(): Room | undefined {
    return [...this.running.values()]
      .filter(({ seatCount, emptySeconds }) => seatCount === 0 && emptySeconds > 0)
      .sort((one, other) => other.emptySeconds - one.emptySeconds)[0];
  }

  /** Returns whether the job succeeded. If it did not, the room has ended. */
  #tryIn(room: Room, job: () => void): boolean {
    try {
      job();
      return true;
    } catch (error) {
      if (error instanceof StoreError && error.kind !== "unsaveable") this.#owner.fail(error);
      else this.#reportFailure(room.name, this.#abandon(room, error));
      return false;
    }
  }

  /** Ends a room that threw. Returns an error that also says how to reproduce it. */
  #abandon(room: Room, cause: unknown): Error {
    // The store refuses a frame from inside it, but a replay has no store.
    const isReplayable = room.isInSystems && !(cause instanceof StoreError);
    room.disconnect(ServerReasons.roomFailed);
    let note = "No system threw it, so there is no recording to replay";
    try {
      const recording = room.abandon();
      if (isReplayable) {
        const path = writeCrashRecording(this.#context.settings.folder, room.name, recording);
        note = `To reproduce it, replay ${path}`;
      }
    } catch (error) {
      if (isReplayable) note = `Its recording was not written: ${messageOf(error)}`;
    }
    this.#remove(room);
    this.#failed.add(room.name);
    return new Error(`${messageOf(cause)}. ${note}`, { cause });
  }

  #remove(room: Room): void {
    this.running.delete(room.name);
    try {
      room.dispose();
    } catch (error) {
      const line = `Room ${quote(room.name)} threw when it was disposed: ${messageOf(error)}`;
      this.#context.reporter.log.write(line, error);
    }
  }

  #reportFailure(name: string, error: unknown): void {
    const { reporter } = this.#context;
    const seconds = Math.min(2 * (this.#backOffs.get(name)?.seconds ?? 0.5), MAX_BACK_OFF_SECONDS);
    this.#backOffs.set(name, { seconds, endsAt: this.#now + seconds });
    reporter.roomFailures++;
    reporter.log.write(`Room ${quote(name)} failed: ${messageOf(error)}`, error);
  }
}
