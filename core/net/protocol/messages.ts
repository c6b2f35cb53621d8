/**
 * Each message is one CBOR array that starts with its kind. `HELLO` and `BYE` have the same form in
 * every version, so that any client can be told why it is refused.
 *
 * A list of **records** is a flat array. Each record is an entity id, a channel index, a mask, and
 * one value for each bit set in the mask. A record with the mask `REMOVED` has no values. A parent
 * record makes its entity the last child, even if the parent is unchanged.
 *
 * @module
 */
import { decode, encode } from "cborg";
import type { Channel } from "./channel.ts";
import type { Wire } from "./wire.ts";

export const WIRE_VERSION = 1;
export const HELLO = 0;
export const BYE = 1;
export const INPUT = 2;
export const COMMAND = 3;
export const LEAVE = 4;
export const WELCOME = 5;
export const UPDATE = 6;
export const REMOVED = -1;

/** Each side sends at least this often, to distinguish an idle connection from a lost one. */
export const HEARTBEAT_SECONDS = 1;
/** A client repeats held input this often. */
export const REPEAT_SECONDS = 0.25;
/** The maximum magnitude of an axis or a delta. */
export const MAX_INPUT = 1e6;

export type ClientMessage =
  | [typeof HELLO, version: number, fingerprint: string, name: string, token: string, tick: number]
  /** `actions` has four numbers per action: its index in the protocol, flags, value and delta. */
  | [typeof INPUT, tick: number, messagesReceived: number, actions: number[]]
  | [typeof COMMAND, data: unknown]
  | [typeof LEAVE];

/** The part of an update that all clients share. It is encoded only once. */
export type Changes = [removedIds: number[], records: Wire[], events: Wire[]];

export type Update = [
  kind: typeof UPDATE,
  tick: number,
  /** The number of ticks since the server last checked for changes. */
  since: number,
  /** The client's tick whose input the server last ran. */
  ack: number,
  characterId: number,
  characterRecords: Wire[],
  changes: Uint8Array | null,
];

export type ServerMessage =
  /** The next update after a `WELCOME` contains the whole world. */
  | [typeof WELCOME, seat: number, token: string, maxMessageBytes: number]
  | Update
  | [typeof BYE, reason: string, mayRejoin: boolean, lines?: readonly string[]];

export function pack(message: ClientMessage | ServerMessage | Changes): Uint8Array<ArrayBuffer> {
  const bytes = encode(message) as Uint8Array<ArrayBuffer>;
  // Copy a view of a pooled buffer, or a MessagePort would clone the whole pool.
  return bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
}

export function unpack(bytes: Uint8Array): unknown {
  return decode(bytes, { useMaps: false, rejectDuplicateMapKeys: true });
}

/** Calls `visit` for each record. `values` is indexed by field, and is reused between calls. */
export function readRecords(
  records: readonly Wire[],
  channels: readonly Channel[],
  visit: (id: number, index: number, mask: number, values: readonly Wire[]) => void,
): void {
  const values: Wire[] = [];
  for (let at = 0; at < records.length;) {
    const id = records[at++] as number;
    const index = records[at++] as number;
    const mask = records[at++] as number;
    const count = mask === REMOVED ? 0 : channels[index].fields.length;
    for (let field = 0; field < count; field++) {
      if (mask & 1 << field) values[field] = records[at++];
    }
    visit(id, index, mask, values);
  }
}

export function copyMasked(from: readonly Wire[], into: Wire[], mask: number): void {
  for (let field = 0; mask >> field !== 0; field++) {
    if (mask & 1 << field) into[field] = from[field];
  }
}
