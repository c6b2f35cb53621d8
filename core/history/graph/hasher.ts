const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

/** The one bit pattern that stands for every NaN, whose own bits differ from machine to machine. */
const NAN_HIGH = 0x7ff8_0000;
const NAN_F32 = 0x7fc0_0000;

/**
 * A 64-bit hash, fed a word at a time. Each step is reversible, so changing any one word always
 * changes the result. It guards against accidents, not against someone searching for a collision.
 * Recordings store its results, so it must never change.
 */
export class Hasher {
  low = 0;
  high = 0;

  constructor() {
    this.reset();
  }

  reset(): this {
    this.low = 0x243f_6a88;
    this.high = 0x1319_8a2e;
    return this;
  }

  word(word: number): this {
    let low = Math.imul(this.low ^ word, 0x9e37_79b1);
    low ^= low >>> 15;
    let high = Math.imul(this.high + low, 0x85eb_ca77);
    high ^= high >>> 13;
    this.low = (low + high) | 0;
    this.high = high;
    return this;
  }

  number(value: number): this {
    if (value !== value) return this.word(0).word(NAN_HIGH);
    double[0] = value;
    return this.word(doubleWords[0]).word(doubleWords[1]);
  }

  text(text: string): this {
    this.word(text.length);
    for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index));
    return this;
  }

  /** Hashes the values of any typed array. */
  array(values: ArrayBufferView): this {
    const { buffer, byteOffset, byteLength } = values;
    this.word(byteLength);
    if (values instanceof Float64Array) {
      const words = new Int32Array(buffer, byteOffset, byteLength / 4);
      for (let index = 0; index < values.length; index++) {
        if (values[index] !== values[index]) this.word(0).word(NAN_HIGH);
        else this.word(words[2 * index]).word(words[2 * index + 1]);
      }
    } else if (values instanceof Float32Array) {
      const words = new Int32Array(buffer, byteOffset, values.length);
      for (let index = 0; index < values.length; index++) {
        this.word(values[index] !== values[index] ? NAN_F32 : words[index]);
      }
    } else {
      const bytes = new DataView(buffer, byteOffset, byteLength);
      let at = 0;
      for (; at + 4 <= byteLength; at += 4) this.word(bytes.getInt32(at, true));
      for (; at < byteLength; at++) this.word(bytes.getUint8(at));
    }
    return this;
  }

  /** Mixes the last words into every bit. Call it before reading `low` and `high`. */
  finish(): this {
    return this.word(0).word(0);
  }

  hex(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
