/**
 * A room's **log** is its recording since its last save. Each commit appends one **entry**: a piece
 * of the recording, with the digests that a replay of it must reach. This file has the byte layout
 * of entries and of a room's header, which is part of the store's format.
 *
 * @module
 */
import * as v from "valibot";
import type { Piece } from "../../history/replay/piece.ts";
import { hostActSchema, INPUT_ROW } from "../../history/replay/recording.ts";
import { decodeBody, encodeBody } from "../../history/save/body.ts";
import {
  counting,
  doubles,
  graphSchema,
  knownFields,
  text,
  tick,
  whole,
} from "../../history/save/schemas.ts";

/** Who occupies a seat. */
export interface SeatRecord {
  readonly seat: number;
  readonly playerId: string;
  readonly name: string;
}

/** What is stored beside a room's save. */
export interface RoomHeader {
  /** The revision of the simulation that wrote the save, and so the log. */
  readonly revision: number;
  readonly seats: readonly SeatRecord[];
}

export interface LogEntry {
  readonly piece: Piece;
  /** The tick after the piece. */
  readonly tick: number;
  /** Of the state after the piece, in an entry that has no whole digest. */
  readonly quickDigest: string | undefined;
  /** The whole digest, which only some entries have. */
  readonly digest: string | undefined;
  /** The occupied seats, if they have changed. */
  readonly seats: readonly SeatRecord[] | undefined;
}

const seatsSchema = v.array(v.object({ seat: whole, playerId: text, name: text }));
const headerSchema = v.object({ revision: counting, seats: seatsSchema });
const entrySchema = v.strictTuple([
  tick,
  v.nullable(text),
  v.nullable(text),
  v.nullable(seatsSchema),
  doubles,
  v.array(hostActSchema()),
  v.array(v.strictTuple([text, whole, text])),
  v.instance(Uint8Array),
  v.nullable(v.object({ graph: graphSchema, ticks: doubles, knownFields })),
  v.array(v.strictTuple([tick, text])),
]);

export function encodeHeader(header: RoomHeader): Uint8Array {
  return encodeBody(header);
}

export function decodeHeader(bytes: Uint8Array): RoomHeader {
  return decodeBody(bytes, headerSchema);
}

export function encodeEntry({ piece, tick, quickDigest, digest, seats }: LogEntry): Uint8Array {
  return encodeBody([
    tick,
    quickDigest ?? null,
    digest ?? null,
    seats ?? null,
    piece.frames,
    piece.acts,
    piece.newChannels,
    packInput(piece.input),
    piece.sent ?? null,
    piece.digests,
  ]);
}

export function decodeEntry(bytes: Uint8Array): LogEntry {
  const [tick, quickDigest, digest, seats, frames, acts, newChannels, input, sent, digests] =
    decodeBody(bytes, entrySchema);
  return {
    piece: {
      frames,
      acts,
      newChannels,
      input: unpackInput(input),
      sent: sent ?? undefined,
      digests,
    },
    tick,
    quickDigest: quickDigest ?? undefined,
    digest: digest ?? undefined,
    seats: seats ?? undefined,
  };
}

/**
 * A packed row of input is a 32-bit word, followed by the doubles that the word's bits announce. An
 * absent tick is that of the row before, and an absent value or delta is 0.
 */
const FLAGS_MASK = 3;
const HAS_TICK = 4;
const HAS_VALUE = 8;
const HAS_DELTA = 16;
const CHANNEL_SHIFT = 5;
const MAX_ROW_BYTES = 28;

let scratch = new DataView(new ArrayBuffer(0));

/** The result is valid until the next call. */
function packInput(rows: Float64Array): Uint8Array {
  const maxBytes = MAX_ROW_BYTES * rows.length / INPUT_ROW;
  if (scratch.byteLength < maxBytes) scratch = new DataView(new ArrayBuffer(2 * maxBytes));
  const view = scratch;
  let length = 0;
  for (let row = 0; row < rows.length; row += INPUT_ROW) {
    const wordAt = length;
    let word = rows[row + 1] << CHANNEL_SHIFT | rows[row + 2];
    length += 4;
    if (row === 0 || rows[row] !== rows[row - INPUT_ROW]) {
      word |= HAS_TICK;
      view.setFloat64(length, rows[row], true);
      length += 8;
    }
    if (!Object.is(rows[row + 3], 0)) {
      word |= HAS_VALUE;
      view.setFloat64(length, rows[row + 3], true);
      length += 8;
    }
    if (!Object.is(rows[row + 4], 0)) {
      word |= HAS_DELTA;
      view.setFloat64(length, rows[row + 4], true);
      length += 8;
    }
    view.setUint32(wordAt, word, true);
  }
  return new Uint8Array(view.buffer, 0, length);
}

function unpackInput(bytes: Uint8Array): Float64Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const rows: number[] = [];
  let offset = 0;
  let tick = 0;
  const readDouble = (): number => view.getFloat64((offset += 8) - 8, true);
  while (offset < bytes.length) {
    const word = view.getUint32(offset, true);
    offset += 4;
    if (word & HAS_TICK) tick = readDouble();
    const value = word & HAS_VALUE ? readDouble() : 0;
    const delta = word & HAS_DELTA ? readDouble() : 0;
    rows.push(tick, word >>> CHANNEL_SHIFT, word & FLAGS_MASK, value, delta);
  }
  return Float64Array.from(rows);
}
