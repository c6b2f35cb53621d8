/**
 * Turns seeds and labels into the four 32-bit words of a generator. Saves and replays depend on
 * every constant here.
 *
 * @module
 */
import { show } from "../errors/checks.ts";

/** A generator's state, as signed 32-bit integers that are never all zero. */
export type Words = [number, number, number, number];

const NUMBER_TAG = 1;
const STRING_TAG = 2;

/** MurmurHash3's finaliser: a bijection on 32 bits in which every bit affects every other. */
function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** A bijection on all 128 bits, so distinct inputs stay distinct. */
function scramble(words: Words): void {
  for (let i = 0; i < 8; i++) words[(i + 1) & 3] = avalanche(words[(i + 1) & 3] + words[i & 3]);
}

/** Mixes a seed into `words`, and returns them. */
export function absorb(words: Words, seed: number | string): Words {
  if (typeof seed === "string") {
    words[1] ^= seed.length;
    words[2] ^= STRING_TAG;
    for (let i = 0; i < seed.length; i++) {
      scramble(words);
      words[0] ^= seed.charCodeAt(i);
    }
  } else {
    words[0] ^= seed;
    words[1] ^= Math.floor(seed / 0x1_0000_0000);
    words[2] ^= NUMBER_TAG;
  }
  scramble(words);
  // From all zeros the generator would give zeros for ever.
  if ((words[0] | words[1] | words[2] | words[3]) === 0) words[0] = 1;
  return words;
}

/** Refuses anything but a safe integer or a string. */
export function checkSeed(action: string, name: string, seed: number | string): void {
  if (typeof seed === "string" || Number.isSafeInteger(seed)) return;
  throw new RangeError(
    `Cannot ${action}: ${name} must be a safe integer or a string, but is ${show(seed)}. ` +
      "Round it, or pass it as a string",
  );
}
