import { messageOf, show } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { ecsOf, loopOf } from "../../game/layers.ts";
import type { StepHooks } from "../../loop/step_hooks.ts";
import type { SeatRecord } from "./log_entry.ts";
import { Segment } from "./segment.ts";
import type { RoomWrite } from "./storage.ts";
import { StoreError } from "./store_error.ts";

/** Every entry has a quick digest, except for one in this many seconds, which has a whole one. */
const DIGEST_SECONDS = 2;
/** A room that has had no input or events since its save waits this many times longer for the next. */
const IDLE_SAVE_FACTOR = 10;

/**
 * Follows one running game, and says what to write for it.
 *
 * A crash keeps the game as its last step left it. Events that were sent since are not stored, so
 * neither are the seats that were set with them: both count from the step that latches the events.
 */
export class RoomWriter {
  readonly #name: string;
  readonly #label: string;
  readonly #game: Game;
  readonly #stopWatching: () => void;
  #segment: Segment;
  #seats: readonly SeatRecord[];
  #latchedSeats: readonly SeatRecord[];
  #loggedSeats: readonly SeatRecord[];
  /** How many of the waiting events came with the state, from a boot or a save. They are stored. */
  #inheritedEvents: number;
  #hasJumped = false;
  #secondsSinceSave = 0;
  #secondsSinceDigest = 0;
  /** Why the game cannot be stored. Every frame throws it, so that only this room stops. */
  #failure: StoreError | undefined;

  readonly #hooks: StepHooks = {
    beforeHostCall: (call) => {
      if (this.#failure) throw this.#failure;
      if (typeof call !== "number") return;
      this.#secondsSinceSave += call;
      this.#secondsSinceDigest += call;
    },
    beforeLatch: () => {
      const { failure } = this.#segment.recorder;
      if (failure) throw this.#fail(failure.cause);
      this.#latchedSeats = this.#seats;
      this.#inheritedEvents = 0;
    },
  };

  /** Saves the game, or throws if it cannot be saved. `label` names the store. */
  constructor(name: string, label: string, game: Game, seats: readonly SeatRecord[]) {
    this.#name = name;
    this.#label = label;
    this.#game = game;
    this.#seats = this.#latchedSeats = this.#loggedSeats = seats;
    this.#inheritedEvents = ecsOf(game.world).events.inbox.length;
    try {
      this.#segment = new Segment(game, seats);
    } catch (cause) {
      throw this.#fail(cause);
    }
    this.#attach();
    this.#stopWatching = game.watch(({ jumped }) => jumped && this.#afterJump());
  }

  get failure(): StoreError | undefined {
    return this.#failure;
  }

  setSeats(seats: readonly SeatRecord[]): void {
    this.#seats = seats.map(({ seat, playerId, name }) => ({ seat, playerId, name }));
  }

  /** The time since its last save, as a share of the time between saves. At 1, one is due. */
  saveUrgency(saveSeconds: number): number {
    if (this.#failure || this.#game.disposed) return 0;
    const { hasActivity, isLong } = this.#segment;
    if (isLong) return Infinity;
    return this.#secondsSinceSave / (hasActivity ? saveSeconds : IDLE_SAVE_FACTOR * saveSeconds);
  }

  /** Returns what is not stored yet, with a new save if that is asked for or needed. */
  prepare(wantsSave: boolean): RoomWrite | undefined {
    // After a failure, the recorder has frames that were refused, or lacks some that ran.
    if (!this.#failure) this.#catchUp(wantsSave);
    return this.#segment.unstored(this.#name);
  }

  /** As `prepare` with a save, for a clean stop. That keeps the waiting events, and their seats. */
  prepareLast(): RoomWrite | undefined {
    if (!this.#game.disposed) this.#keepWaitingEvents();
    return this.prepare(true);
  }

  markStored(): void {
    this.#segment.markStored();
  }

  stop(): void {
    this.#stopWatching();
    this.#detach();
  }

  /** Stops, and returns everything since the last save, stored or not, as a recording. */
  abandon(): Uint8Array<ArrayBuffer> {
    try {
      return this.#segment.toRecording();
    } finally {
      this.stop();
    }
  }

  #catchUp(wantsSave: boolean): void {
    if (this.#game.disposed) return this.#appendEntry();
    // A recorder that is full has missed frames.
    const isRecording = this.#segment.recorder.active;
    const hasSaved = (wantsSave || this.#hasJumped || !isRecording) && this.#startSegment();
    if (!hasSaved && isRecording) this.#appendEntry();
  }

  #appendEntry(): void {
    const segment = this.#segment;
    if (!segment.recorder.hasNews()) return;
    const piece = segment.recorder.takePiece();
    const digest = this.#digestIfDue();
    const isUnchecked = digest === undefined && !this.#game.disposed;
    const quickDigest = isUnchecked ? segment.game.history.quickDigest() : undefined;
    const seats = this.#latchedSeats === this.#loggedSeats ? undefined : this.#latchedSeats;
    this.#loggedSeats = this.#latchedSeats;
    segment.append({ piece, tick: segment.game.loop.clock.tick, quickDigest, digest, seats });
  }

  #digestIfDue(): string | undefined {
    if (this.#game.disposed) return this.#segment.recorder.endDigest;
    if (this.#secondsSinceDigest < DIGEST_SECONDS) return undefined;
    this.#secondsSinceDigest = 0;
    try {
      return this.#game.digest();
    } catch (cause) {
      // The frames are stored all the same, for a version of the game that can save their result.
      this.#fail(cause);
      return undefined;
    }
  }

  /** Saves the game in memory, and records from there. Returns whether it could be saved. */
  #startSegment(): boolean {
    const { events } = ecsOf(this.#game.world);
    const waiting = events.inbox;
    let segment: Segment;
    try {
      events.inbox = waiting.slice(0, this.#inheritedEvents);
      segment = new Segment(this.#game, this.#latchedSeats);
    } catch (cause) {
      this.#fail(cause);
      return false;
    } finally {
      events.inbox = waiting;
    }
    this.#detach();
    this.#segment = segment;
    this.#attach();
    this.#loggedSeats = this.#latchedSeats;
    this.#secondsSinceSave = this.#secondsSinceDigest = 0;
    this.#hasJumped = false;
    return true;
  }

  /**
   * After a load, restore, rewind or restart, the log no longer leads to the game's state. The next
   * commit saves once more, to include what the host writes into the new state.
   */
  #afterJump(): void {
    this.#keepWaitingEvents();
    this.#startSegment();
    this.#hasJumped = true;
    if (!this.#failure) return;
    // A restart has replaced the list of hooks.
    loopOf(this.#game.world).hooks.add("recorder", this.#hooks);
    throw this.#failure;
  }

  /** Puts the waiting events in the next save, with the seats that go with them. */
  #keepWaitingEvents(): void {
    this.#inheritedEvents = ecsOf(this.#game.world).events.inbox.length;
    this.#latchedSeats = this.#seats;
  }

  /** The hooks go after the recorder, whose failure they report. */
  #attach(): void {
    this.#segment.game.loop.hooks.add("recorder", this.#hooks);
  }

  #detach(): void {
    this.#segment.recorder.cancel();
    this.#segment.game.loop.hooks.remove(this.#hooks);
    loopOf(this.#game.world).hooks.remove(this.#hooks);
  }

  #fail(cause: unknown): StoreError {
    const problem = messageOf(cause).replace(/^Cannot (record|take a digest): /, "");
    return this.#failure ??= new StoreError(
      "unsaveable",
      `Cannot keep the room ${show(this.#name)} in ${this.#label}: ${problem}`,
      { cause },
    );
  }
}
