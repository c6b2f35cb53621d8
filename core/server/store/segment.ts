import type { Game } from "../../game/game.ts";
import { recordedGameOf } from "../../game/layers.ts";
import { countEntries, countFrames, joinPieces, type Piece } from "../../history/replay/piece.ts";
import type { RecordedGame } from "../../history/replay/recorded_game.ts";
import { GameRecorder } from "../../history/replay/recorder.ts";
import {
  MAX_ENTRIES,
  MAX_FRAMES,
  NO_DIGEST,
  writeRecording,
} from "../../history/replay/recording.ts";
import { SIMULATION_REVISION } from "../../history/replay/revision.ts";
import { writeSave } from "../../history/save/save.ts";
import {
  decodeEntry,
  encodeEntry,
  encodeHeader,
  type LogEntry,
  type SeatRecord,
} from "./log_entry.ts";
import type { RoomWrite } from "./storage.ts";

/** A log of this size is due for a save, however short a time it covers. */
const MAX_LOG_BYTES = 16 * 2 ** 20;

/**
 * One save of a game, and the log that follows it. It keeps both in memory, so that a write which
 * fails can be tried again, and so that an error in the rules can be given a recording.
 */
export class Segment {
  readonly game: RecordedGame;
  readonly recorder: GameRecorder;
  /** Whether the log has any input, sent event or act of the host. */
  hasActivity = false;
  readonly #base: NonNullable<RoomWrite["base"]>;
  readonly #entries: Uint8Array[] = [];
  /** How many of the entries are stored, or -1 if not even the save is. */
  #storedCount = -1;
  #logBytes = 0;
  #frameCount = 0;
  #recordedCount = 0;

  /** Saves the game and starts to record it. If that throws, it leaves nothing running. */
  constructor(game: Game, seats: readonly SeatRecord[]) {
    this.game = recordedGameOf(game.world);
    // The store takes its digests between frames, where a replay of whole entries can compare them.
    const recorder = new GameRecorder(this.game, { digestEvery: Number.MAX_SAFE_INTEGER });
    this.recorder = recorder;
    try {
      const { state } = recorder.start as Extract<typeof recorder.start, { from: "snapshot" }>;
      const header = encodeHeader({ revision: SIMULATION_REVISION, seats });
      this.#base = { header, save: writeSave(state) };
    } catch (error) {
      recorder.cancel();
      throw error;
    }
  }

  /** Whether it is half way to what one recording can hold. */
  get isLong(): boolean {
    return this.#logBytes >= MAX_LOG_BYTES || this.#recordedCount >= MAX_ENTRIES / 2 ||
      this.#frameCount >= MAX_FRAMES / 2;
  }

  append(entry: LogEntry): void {
    const { piece } = entry;
    const bytes = encodeEntry(entry);
    const count = countEntries(piece);
    this.#entries.push(bytes);
    this.#logBytes += bytes.length;
    this.#frameCount += countFrames(piece);
    this.#recordedCount += count;
    this.hasActivity ||= count > piece.digests.length;
  }

  /** What the storage does not have yet, if anything. */
  unstored(name: string): RoomWrite | undefined {
    const count = this.#storedCount;
    if (count === this.#entries.length) return undefined;
    const base = count < 0 ? this.#base : undefined;
    return { name, base, entries: this.#entries.slice(Math.max(0, count)) };
  }

  markStored(): void {
    this.#storedCount = this.#entries.length;
  }

  /** Stops, and returns an ordinary recording of every frame since the save that could be recorded. */
  toRecording(): Uint8Array<ArrayBuffer> {
    const { recorder, game } = this;
    const pieces: Piece[] = this.#entries.map((bytes) => decodeEntry(bytes).piece);
    pieces.push(recorder.takePiece());
    recorder.cancel();

    // The last frame did not finish, so no replay that finishes it could reach the same state.
    const end = [game.loop.clock.tick, NO_DIGEST] as const;
    return writeRecording(joinPieces(game, recorder.start, pieces, end));
  }
}
