import * as v from "valibot";
import { HELD, PRESSED } from "../../loop/input/seat.ts";
import {
  type ClientMessage,
  COMMAND,
  HELLO,
  INPUT,
  LEAVE,
  MAX_INPUT,
  PONG,
  RESUME,
  unpack,
} from "../protocol/messages.ts";

/** Bounded well below the point where adding to a tick would lose precision. */
const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e14));
const amount = v.pipe(v.number(), v.minValue(-MAX_INPUT), v.maxValue(MAX_INPUT));

const SHAPES: Readonly<Record<number, v.GenericSchema>> = {
  // Loose, because a later wire version may append items.
  [HELLO]: v.looseTuple([v.number(), count, v.string(), v.string(), v.string(), count]),
  [INPUT]: v.strictTuple([v.number(), count, count, v.array(amount)]),
  [COMMAND]: v.strictTuple([v.number(), v.unknown()]),
  [PONG]: v.strictTuple([v.number(), count]),
  [RESUME]: v.strictTuple([v.number()]),
  [LEAVE]: v.strictTuple([v.number()]),
};

/** Decodes and validates untrusted bytes. Returns `undefined` for a malformed message. */
export function checkMessage(bytes: Uint8Array, actionCount: number): ClientMessage | undefined {
  let data: unknown;
  try {
    data = unpack(bytes);
  } catch {
    return undefined;
  }
  const shape = Array.isArray(data) && typeof data[0] === "number" ? SHAPES[data[0]] : undefined;
  if (!shape || !v.is(shape, data)) return undefined;
  const message = data as ClientMessage;
  return message[0] !== INPUT || areActions(message[3], actionCount) ? message : undefined;
}

function areActions(list: readonly number[], actionCount: number): boolean {
  for (let at = 0, previous = -1; at < list.length; previous = list[at], at += 4) {
    const index = list[at];
    const flags = list[at + 1];
    if (!Number.isInteger(index) || index <= previous || index >= actionCount) return false;
    if (flags !== (flags & (HELD | PRESSED))) return false;
  }
  return list.length % 4 === 0;
}
