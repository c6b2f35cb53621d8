/** Brings a freshly booted game to the last commit of a stored room. */
import { messageOf, show } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { historyOf, recordedGameOf } from "../../game/layers.ts";
import { PiecePlayer } from "../../history/replay/piece.ts";
import { SIMULATION_REVISION } from "../../history/replay/revision.ts";
import { decodeEntry, decodeHeader, type LogEntry, type RoomHeader } from "./log_entry.ts";
import type { SeatRecord } from "./log_entry.ts";
import type { Storage } from "./storage.ts";
import { damagedError, StoreError } from "./store_error.ts";

export interface Recovered {
  /** Who was seated in the state that the game now has. */
  readonly seats: readonly SeatRecord[];
  /** What was dropped, as a sentence for the server's log. */
  readonly dropped: string | undefined;
}

/** Why a replay stopped. */
interface Mismatch {
  /** How many entries replayed before it. */
  readonly goodCount: number;
  readonly tick: number;
  readonly problem: string;
  readonly cause?: unknown;
}

/** It changes nothing in the store. If it throws, the game is in no useful state. */
export function recoverRoom(
  storage: Pick<Storage, "label" | "read" | "keepCopy">,
  name: string,
  game: Game,
  dropUnreplayable: boolean,
): Recovered {
  const room = `the room ${show(name)} in ${storage.label}`;
  const data = storage.read(name);
  let header: RoomHeader;
  let entries: LogEntry[];
  try {
    header = decodeHeader(data.header);
    entries = data.entries.map(decodeEntry);
  } catch (cause) {
    throw damagedError(`open ${room}`, messageOf(cause), cause);
  }
  loadSave(room, game, data.save);
  let mismatch = replay(game, entries);
  if (!mismatch) return { seats: seatsAfter(header, entries), dropped: undefined };

  const lastTick = entries.at(-1)!.tick;
  const reason = `at tick ${mismatch.tick}, ${mismatch.problem}`;
  if (!dropUnreplayable) {
    const changed = header.revision === SIMULATION_REVISION ? "The rules have" : "Basalt has";
    throw new StoreError(
      "rulesChanged",
      `Cannot open ${room}: it was not stopped cleanly, and its log to tick ${lastTick} no longer ` +
        `replays: ${reason}. ${changed} changed since, or the game is not deterministic. ` +
        "Nothing was changed. To lose nothing, start the previous version once and stop it cleanly. " +
        "To go on without the rest of the log, start with --drop-unreplayable, which does so in every such room",
      { cause: mismatch.cause },
    );
  }
  // This repeats only in a game that is not deterministic. An empty log always replays.
  while (mismatch) {
    entries = entries.slice(0, mismatch.goodCount);
    loadSave(room, game, data.save);
    mismatch = replay(game, entries);
  }
  const { tick, clock } = game.world;
  const seconds = ((lastTick - tick) * clock.fixedDelta).toFixed(1);
  const copy = storage.keepCopy(name);
  return {
    seats: seatsAfter(header, entries),
    dropped:
      `Dropped ${lastTick - tick} ticks (${seconds} s of play) from ${room}, which goes on ` +
      `from tick ${tick}. Its log no longer replays: ${reason}` +
      (copy ? `. The room as it was is kept in the store ${JSON.stringify(copy)}` : ""),
  };
}

/** Throws if the room would not open. It leaves no trace, not even a copy of what would be dropped. */
export function checkRoom(
  storage: Pick<Storage, "label" | "read">,
  name: string,
  game: Game,
  dropUnreplayable: boolean,
): void {
  const source = {
    label: storage.label,
    read: () => storage.read(name),
    keepCopy: () => undefined,
  };
  recoverRoom(source, name, game, dropUnreplayable);
  game.save();
}

function loadSave(room: string, game: Game, save: Uint8Array): void {
  try {
    game.load(save);
  } catch (cause) {
    throw new StoreError(
      "rulesChanged",
      `Cannot open ${room}. ${messageOf(cause)}. Nothing was changed. ` +
        "Give the game a migration for its old saves, or run the previous version",
      { cause },
    );
  }
}

function replay(game: Game, entries: readonly LogEntry[]): Mismatch | undefined {
  const player = new PiecePlayer(recordedGameOf(game.world));
  for (const [goodCount, entry] of entries.entries()) {
    try {
      player.play(entry.piece);
      if (!matches(game, entry)) {
        return { goodCount, tick: entry.tick, problem: "the game reaches another state" };
      }
    } catch (cause) {
      const problem = `it fails (${messageOf(cause)})`;
      return { goodCount, tick: game.world.tick, problem, cause };
    }
  }
  try {
    if (entries.length > 0) game.save();
    return undefined;
  } catch (cause) {
    // Only a whole digest shows that a state could be captured.
    const goodCount = entries.slice(0, -1).findLastIndex(({ digest }) => digest !== undefined) + 1;
    return { goodCount, tick: game.world.tick, problem: `it fails (${messageOf(cause)})`, cause };
  }
}

function matches(game: Game, { quickDigest, digest }: LogEntry): boolean {
  if (digest !== undefined) return game.digest() === digest;
  return quickDigest === undefined || historyOf(game.world).quickDigest() === quickDigest;
}

function seatsAfter(header: RoomHeader, entries: readonly LogEntry[]): readonly SeatRecord[] {
  return entries.findLast(({ seats }) => seats)?.seats ?? header.seats;
}
