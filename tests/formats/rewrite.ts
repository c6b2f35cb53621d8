/**
 * Turns a recording into what another version of Basalt would have written. It goes by
 * `docs/formats.md`, and not by the engine's own reader and writer.
 *
 * @module
 */
import { decode, encode, Tagged } from "cborg";
import { createHash } from "node:crypto";

const VERSION_AT = 8;
const LENGTH_AT = 12;
const BODY_AT = 16;
const CHECKSUM_BYTES = 32;
/** The typed arrays of RFC 8746, and embedded JSON. */
const TAGS = Tagged.preserve(69, 70, 78, 85, 86, 262);

export function formatOf(file: Uint8Array): number {
  return new DataView(file.buffer, file.byteOffset).getUint32(VERSION_AT, true);
}

export function bodyOf(file: Uint8Array): Record<string, unknown> {
  return decode(file.subarray(BODY_AT, -CHECKSUM_BYTES), { tags: TAGS });
}

/** The same recording in another format and of another revision, or with none. */
export function rewrite(file: Uint8Array, format: number, revision?: unknown): Uint8Array {
  const { revision: _, ...rest } = bodyOf(file);
  const body = encode(revision === undefined ? rest : { ...rest, revision });
  const checksumAt = BODY_AT + body.length;
  const rewritten = new Uint8Array(checksumAt + CHECKSUM_BYTES);
  const header = new DataView(rewritten.buffer);
  rewritten.set(file.subarray(0, VERSION_AT));
  header.setUint32(VERSION_AT, format, true);
  header.setUint32(LENGTH_AT, rewritten.length, true);
  rewritten.set(body, BODY_AT);
  rewritten.set(
    createHash("sha256").update(rewritten.subarray(0, checksumAt)).digest(),
    checksumAt,
  );
  return rewritten;
}
