/**
 * Random values that depend on a place, and not on how many were asked for before. Saves depend on
 * every constant here.
 *
 * @module
 */
import { GameRandom } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { checkWholeBetween } from "../chunk/checks.ts";
import { checkWholePoint } from "../chunk/layout.ts";

/** Lattice points are hashed as 32-bit integers, so noise would repeat past this. */
const MAX_COORDINATE = 2 ** 31 - 1;
const MAX_OCTAVES = 8;

/** Eight unit vectors, none along an axis or a diagonal, so that the lattice does not show. */
const LONG = 12 / 13;
const SHORT = 5 / 13;
const GRADIENT_X = Float64Array.of(LONG, SHORT, -SHORT, -LONG, -LONG, -SHORT, SHORT, LONG);
const GRADIENT_Z = Float64Array.of(SHORT, LONG, LONG, SHORT, -SHORT, -LONG, -LONG, -SHORT);

/** Each brings its noise's usual values near to -1 and 1. */
const GAIN_2D = 1.4;
const GAIN_3D = 1.1;

/**
 * Smooth noise and a hash of a position, for a `ColumnGenerator`. Each value depends only on the seed,
 * the label and the place, and is the same on every JavaScript engine.
 *
 * ```ts
 * import { SeededNoise } from "@basalt/voxel";
 * import { assert, assertEquals } from "@std/assert";
 *
 * const hills = new SeededNoise(7, "hills");
 * const height = 20 + 8 * hills.noise2d(-1_000_000 / 60, 35 / 60, 3);
 * assert(height >= 12 && height <= 28);
 * assertEquals(hills.hash(-5, 0, 9), new SeededNoise(7, "hills").hash(-5, 0, 9));
 * ```
 */
export class SeededNoise {
  readonly #key: number;
  readonly #secondKey: number;

  /** The same seed with another label gives unrelated values. */
  constructor(seed: number | string, label = "") {
    if (typeof label !== "string") refuse("make noise", "the label", "a string", label);
    const random = new GameRandom(seed).fork(`noise:${label}`);
    this.#key = random.next() * 2 ** 32 | 0;
    this.#secondKey = random.next() * 2 ** 32 | 0;
  }

  /** A number from 0 up to 1 for a voxel, unrelated to those of its neighbours. */
  hash(x: number, y: number, z: number): number {
    checkWholePoint("hash a position", x, y, z);
    checkPoint("hash a position", x, y, z);
    const bits = mix(mix(mix(this.#key ^ x) + (this.#secondKey ^ z) | 0) + y | 0);
    return (bits >>> 0) / 2 ** 32;
  }

  /**
   * Gradient noise from -1 to 1, whose features are about 1 across: divide by the size that you want.
   * Each further octave, up to 8, adds detail of half the size and half the strength.
   */
  noise2d(x: number, z: number, octaves = 1): number {
    checkPoint("sample noise", x, 0, z);
    if (octaves !== 1) checkOctaves(octaves);
    let sum = 0;
    let total = 0;
    for (let octave = 0, strength = 1; octave < octaves; octave++, strength /= 2) {
      sum += strength * gradientNoise2d(this.#key + octave | 0, this.#secondKey, x, z);
      total += strength;
      // Turning and shifting each octave keeps their lattices from lining up.
      const turnedX = 1.6 * x + 1.2 * z + 0.37;
      z = 1.6 * z - 1.2 * x + 0.61;
      x = turnedX;
    }
    return GAIN_2D * sum / total;
  }

  /** Likewise in three dimensions, for caves and overhangs. */
  noise3d(x: number, y: number, z: number, octaves = 1): number {
    checkPoint("sample noise", x, y, z);
    if (octaves !== 1) checkOctaves(octaves);
    let sum = 0;
    let total = 0;
    for (let octave = 0, strength = 1; octave < octaves; octave++, strength /= 2) {
      sum += strength * gradientNoise3d(this.#key + octave | 0, this.#secondKey, x, y, z);
      total += strength;
      x = 2 * x + 0.37;
      y = 2 * y + 0.19;
      z = 2 * z + 0.61;
    }
    return Math.max(-1, Math.min(1, GAIN_3D * sum / total));
  }
}

function isInRange(value: number): boolean {
  return typeof value === "number" && Math.abs(value) <= MAX_COORDINATE;
}

function checkPoint(action: string, x: number, y: number, z: number): void {
  if (isInRange(x) && isInRange(y) && isInRange(z)) return;
  const [name, value] = Object.entries({ x, y, z }).find(([, value]) => !isInRange(value))!;
  refuse(action, name, `a number from ${-MAX_COORDINATE} to ${MAX_COORDINATE}`, value);
}

function checkOctaves(octaves: number): void {
  if (Number.isInteger(octaves) && octaves >= 1 && octaves <= MAX_OCTAVES) return;
  checkWholeBetween("sample noise", "octaves", octaves, 1, MAX_OCTAVES);
}

/** MurmurHash3's finaliser: every bit of the input affects every bit of the output. */
function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x85ebca6b);
  word = Math.imul(word ^ word >>> 13, 0xc2b2ae35);
  return word ^ word >>> 16;
}

/** From 0 to 1, with no slope or curvature at either end. */
function fade(fraction: number): number {
  return fraction * fraction * fraction * (fraction * (6 * fraction - 15) + 10);
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** The height at an offset from a lattice point, of the slope that the point's hash chooses. */
function slope2d(hash: number, x: number, z: number): number {
  return GRADIENT_X[hash & 7] * x + GRADIENT_Z[hash & 7] * z;
}

function slope3d(hash: number, x: number, y: number, z: number): number {
  return ((hash << 24 >> 24) * x + (hash << 16 >> 24) * y + (hash << 8 >> 24) * z) / 96;
}

function gradientNoise2d(key: number, secondKey: number, x: number, z: number): number {
  const cellX = Math.floor(x);
  const cellZ = Math.floor(z);
  const inX = x - cellX;
  const inZ = z - cellZ;
  const west = mix(mix(key) ^ cellX);
  const east = mix(mix(key) ^ cellX + 1);
  const north = secondKey ^ cellZ;
  const south = secondKey ^ cellZ + 1;
  const weightX = fade(inX);
  const alongNorth = lerp(
    slope2d(mix(west + north | 0), inX, inZ),
    slope2d(mix(east + north | 0), inX - 1, inZ),
    weightX,
  );
  const alongSouth = lerp(
    slope2d(mix(west + south | 0), inX, inZ - 1),
    slope2d(mix(east + south | 0), inX - 1, inZ - 1),
    weightX,
  );
  return lerp(alongNorth, alongSouth, fade(inZ));
}

function gradientNoise3d(key: number, secondKey: number, x: number, y: number, z: number): number {
  const cellX = Math.floor(x);
  const cellY = Math.floor(y);
  const cellZ = Math.floor(z);
  const inY = y - cellY;
  const weightX = fade(x - cellX);
  const weightY = fade(inY);
  const weightZ = fade(z - cellZ);
  let sum = 0;
  for (let corner = 0; corner < 4; corner++) {
    const stepX = corner & 1;
    const stepZ = corner >> 1;
    const edge = mix(mix(mix(key) ^ cellX + stepX) + (secondKey ^ cellZ + stepZ) | 0);
    const inX = x - cellX - stepX;
    const inZ = z - cellZ - stepZ;
    const below = slope3d(mix(edge + cellY | 0), inX, inY, inZ);
    const above = slope3d(mix(edge + cellY + 1 | 0), inX, inY - 1, inZ);
    const weight = (stepX ? weightX : 1 - weightX) * (stepZ ? weightZ : 1 - weightZ);
    sum += weight * lerp(below, above, weightY);
  }
  return sum;
}
