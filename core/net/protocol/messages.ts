/**
 * Each message is one CBOR array that starts with its kind. `HELLO` and `BYE` have the same form in
 * every version, so that any client can be told why it is refused.
 *
 * @module
 */
import { decode, encode } from "cborg";
import type { Changes, Update } from "./update.ts";

export const WIRE_VERSION = 2;
export const HELLO = 0;
export const BYE = 1;
export const INPUT = 2;
export const COMMAND = 3;
export const LEAVE = 4;
export const WELCOME = 5;
// 6 is `UPDATE`.

/** Each side sends at least this often, to distinguish an idle connection from a lost one. */
export const HEARTBEAT_SECONDS = 1;
/** A client repeats held input this often. */
export const REPEAT_SECONDS = 0.25;
/** The maximum magnitude of an axis or a delta. */
export const MAX_INPUT = 1e6;

export type ClientMessage =
  | [
    typeof HELLO,
    version: number,
    fingerprint: string,
    name: string,
    token: string,
    tick: number,
    secret?: string,
    credentials?: string,
  ]
  /** `actions` has four numbers per action: its index in the protocol, flags, value and delta. */
  | [typeof INPUT, tick: number, messagesReceived: number, actions: number[]]
  | [typeof COMMAND, data: unknown]
  | [typeof LEAVE];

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
