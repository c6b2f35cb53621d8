/**
 * Each message is one CBOR array that starts with its kind. `HELLO` and `BYE` have the same form in
 * every version, so that any client can be told why it is refused.
 *
 * @module
 */
import { decode, encode } from "cborg";
import { PRESSED } from "../../loop/input/seat.ts";
import type { Changes, Update } from "./update.ts";

export const WIRE_VERSION = 2;
export const HELLO = 0;
export const BYE = 1;
export const INPUT = 2;
export const COMMAND = 3;
export const LEAVE = 4;
export const WELCOME = 5;
// 6 is `UPDATE`.
export const PING = 7;
export const PONG = 8;
export const SUSPEND = 9;
export const RESUME = 10;
export const RECEIPT = 11;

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
  | [typeof PONG, messagesReceived: number]
  /** Follows a `SUSPEND`, once the client's game steps again. The server answers with `WELCOME`. */
  | [typeof RESUME]
  | [typeof LEAVE];

export type ServerMessage =
  /** The next update after a `WELCOME` contains the whole world. */
  | [typeof WELCOME, seat: number, token: string, maxMessageBytes: number]
  | Update
  /** Sent to a client that is sending no input, or waiting for a seat. It answers immediately. */
  | [typeof PING]
  /** The client's game is not stepping, so it gets no more updates until it sends `RESUME`. */
  | [typeof SUSPEND]
  /** What has become of the presses sent on this connection. Both numbers are totals. */
  | [typeof RECEIPT, pressesRun: number, pressesDropped: number]
  | [typeof BYE, reason: string, mayRejoin: boolean, lines?: readonly string[]];

/** Counts the presses in the `actions` of an `INPUT`. */
export function countPresses(actions: readonly number[]): number {
  let count = 0;
  for (let at = 0; at < actions.length; at += 4) if (actions[at + 1] & PRESSED) count++;
  return count;
}

export function pack(message: ClientMessage | ServerMessage | Changes): Uint8Array<ArrayBuffer> {
  const bytes = encode(message) as Uint8Array<ArrayBuffer>;
  // Copy a view of a pooled buffer, or a MessagePort would clone the whole pool.
  return bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
}

export function unpack(bytes: Uint8Array): unknown {
  return decode(bytes, { useMaps: false, rejectDuplicateMapKeys: true });
}
