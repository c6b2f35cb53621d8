/**
 * The message in which a server sends what has changed.
 *
 * A list of **records** is a flat array. Each record is an entity id, a channel index, a mask, and
 * one value for each bit set in the mask. A record with the mask `REMOVED` has no values. A parent
 * record makes its entity the last child, even if the parent is unchanged.
 *
 * @module
 */
import type { Channel } from "./channel.ts";
import type { Wire } from "./wire.ts";

export const UPDATE = 6;
export const REMOVED = -1;

/** The small changes to one channel's quantized fields. `precision.ts` has the format. */
export type DeltaSection = [channelIndex: number, bytes: Uint8Array];

/** What has changed in a client's share of the world. The deltas apply after the records. */
export type Changes = [
  removedIds: number[],
  records: Wire[],
  events: Wire[],
  deltas?: DeltaSection[],
];

/** The data of each stream that has any, with its index in the protocol. */
export type StreamData = [index: number, data: unknown][];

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
  streams?: StreamData,
  /** The entities that teleported since the last update, of those that the client has and had. */
  teleportedIds?: number[],
];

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
