import { encode } from "cborg";
import type { Wire } from "../protocol/wire.ts";

// The first bytes of CBOR items.
const UNSIGNED = 0x00;
const NEGATIVE = 0x20;
export const BYTE_STRING = 0x40;
export const ARRAY = 0x80;
export const OPEN_ARRAY = 0x9f;
export const CLOSE_ARRAY = 0xff;
const FLOAT32 = 0xfa;
const FLOAT64 = 0xfb;

/** Copying fewer bytes than this is faster in a loop than through a view. */
const SHORT_COPY = 64;
/** A buffer always has this much room beyond its length. */
const SPARE_BYTES = 4;

/**
 * A reusable buffer. It writes CBOR piece by piece, so that a piece can be encoded once and copied
 * into the updates of many clients.
 */
export class ByteWriter {
  length = 0;
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);
  /** The bits that do not yet fill a byte. */
  #pendingBits = 0;
  #pendingCount = 0;

  /** What was written. It is valid until the next write. */
  written(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  byte(value: number): void {
    this.#reserve(1);
    this.#bytes[this.length++] = value;
  }

  /** Writes the low `count` bits, at most 24, highest first. Call `endBits` after the last. */
  bits(value: number, count: number): void {
    this.#pendingBits = this.#pendingBits << count | value;
    this.#pendingCount += count;
    while (this.#pendingCount >= 8) this.byte(this.#pendingBits >>> (this.#pendingCount -= 8));
  }

  endBits(): void {
    if (this.#pendingCount > 0) this.bits(0, 8 - this.#pendingCount);
  }

  /** Writes a whole number in groups of 7 bits, lowest first. */
  varint(value: number): void {
    for (; value >= 128; value = Math.floor(value / 128)) this.byte(value & 127 | 128);
    this.byte(value);
  }

  copy(source: ByteWriter, start: number, end: number): void {
    this.#reserve(end - start);
    let at = this.length;
    this.length += end - start;
    if (end - start >= SHORT_COPY) return this.#bytes.set(source.#bytes.subarray(start, end), at);
    // Four bytes at a time, which may run into the spare bytes of both buffers.
    for (; start < end; start += 4, at += 4) {
      this.#view.setInt32(at, source.#view.getInt32(start, true), true);
    }
  }

  /** Writes the head of a CBOR item, with its value or length, which must be under 2 ** 32. */
  head(kind: number, value: number): void {
    if (value < 24) return this.byte(kind | value);
    const size = value < 0x100 ? 1 : value < 0x10000 ? 2 : 4;
    this.byte(kind | 24 + (size >> 1));
    for (let shift = 8 * (size - 1); shift >= 0; shift -= 8) this.byte(value >>> shift);
  }

  /** Writes one CBOR item. */
  item(value: Wire): void {
    if (typeof value === "number") return this.#number(value);
    if (Array.isArray(value)) {
      this.head(ARRAY, value.length);
      return this.items(value, 0, value.length);
    }
    const bytes = encode(value);
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  items(values: readonly Wire[], start = 0, end = values.length): void {
    for (let at = start; at < end; at++) this.item(values[at]);
  }

  #number(value: number): void {
    if ((value | 0) === value) {
      return value < 0 ? this.head(NEGATIVE, -1 - value) : this.head(UNSIGNED, value);
    }
    const isFloat32 = Math.fround(value) === value;
    this.byte(isFloat32 ? FLOAT32 : FLOAT64);
    this.#reserve(8);
    if (isFloat32) this.#view.setFloat32(this.length, value);
    else this.#view.setFloat64(this.length, value);
    this.length += isFloat32 ? 4 : 8;
  }

  #reserve(count: number): void {
    if (this.length + count + SPARE_BYTES > this.#bytes.length) this.#grow(count);
  }

  #grow(count: number): void {
    const bytes = new Uint8Array(2 * (this.length + count));
    bytes.set(this.#bytes);
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
  }
}
