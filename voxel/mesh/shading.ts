/**
 * A face's **shade** is the ambient occlusion and the light at its corners. Those go from the start of
 * its bit and row, round by way of the bit's end. A corner takes both from the four voxels that meet
 * there in front of the face. Opaque ones are left out, and so is the diagonal one if both of the
 * others hide it.
 *
 * Neighbouring faces agree on the corners that they share. So two with the same shade cannot vary along
 * the line that joins them, and merging them changes the light nowhere.
 *
 * @module
 */
import { type ChunkCoord, lowestBit, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { WorldLight } from "../light/world_light.ts";
import { AXIS, BIT_AXIS, DIRECTIONS, type Faces, ROW_AXIS, SIGN, STRIDE } from "./faces.ts";
import { SAMPLE_STRIDE, sampleOf, Surroundings } from "./surroundings.ts";

/** Light is kept in twelfths of a level, so that the mean of up to four levels is a whole number. */
export const STEPS_PER_LEVEL = 12;
/** Twelve divided by each count from 1 to 4, in the hex digit at that place. */
const STEPS_BY_COUNT = 0x346c0;

/** A count of 4 at each corner, with two bits from one corner to the next. */
const ALL_OPEN = 4 * 0b01_01_01_01;

/** The first shades have no light, and each is its own occlusion. */
const UNLIT_SHADES = 256;
/** Every cube's face may have a shade of its own, and `measure` needs one more. */
const MAX_SHADES = UNLIT_SHADES + DIRECTIONS * VOLUME + 1;
const SLOTS = 1024;

export class Shading {
  /** By shade, two bits for each corner: from 0 in the open to 3. */
  readonly occlusions: Uint8Array = new Uint8Array(MAX_SHADES);
  /** By shade, two words with two corners each. A corner is a byte of block light and one of sky light. */
  readonly lights: Int32Array = new Int32Array(2 * MAX_SHADES);

  readonly #surroundings = new Surroundings();
  /** The shade of each face in one plane, by the index of its voxel. */
  readonly #shades = new Uint16Array(VOLUME);
  /** The latest shade with each hash. A collision only keeps two faces from merging. */
  readonly #latest = new Uint16Array(SLOTS);
  #count = 0;
  #occlusionMask = 0;

  constructor() {
    for (let shade = 0; shade < UNLIT_SHADES; shade++) this.occlusions[shade] = shade;
  }

  load(grid: Grid, chunk: ChunkCoord, withOcclusion: boolean, light: WorldLight | undefined): void {
    this.#surroundings.load(grid, chunk, light);
    this.#occlusionMask = withOcclusion ? 0xff : 0;
    this.#count = UNLIT_SHADES;
  }

  /** The shade of each face in one of the planes, by the index of its voxel. It holds until the next call. */
  shadePlane({ rows, usedRows }: Faces, plane: number): Uint16Array {
    const direction = plane >> 4;
    const level = plane & 15;
    const axis = AXIS[direction];
    // The masks change no value. They tell the compiler that no sum below can overflow.
    const across = SAMPLE_STRIDE[BIT_AXIS[direction]] & 0xfff;
    const down = SAMPLE_STRIDE[ROW_AXIS[direction]] & 0xfff;
    const front = sampleOf(0, 0, 0) + (level + SIGN[direction]) * SAMPLE_STRIDE[axis] & 0xffff;
    const firstVoxel = level * STRIDE[axis] & 0xfff;
    const bitStride = STRIDE[BIT_AXIS[direction]] & 0xfff;
    const rowStride = STRIDE[ROW_AXIS[direction]] & 0xfff;
    const shades = this.#shades;
    const { samples } = this.#surroundings;
    for (let used = usedRows[plane]; used !== 0; used &= used - 1) {
      const row = lowestBit(used);
      for (let bits = rows[plane << 4 | row]; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const voxel = firstVoxel + row * rowStride + bit * bitStride;
        shades[voxel] = this.#shadeAt(samples, front + row * down + bit * across, across, down);
      }
    }
    return shades;
  }

  /**
   * The shade of a face that has the sample `front` before it, which holds until the next call. `across`
   * and `down` are the samples' strides along its bits and its rows.
   */
  measure(front: number, across: number, down: number): number {
    const count = this.#count;
    const shade = this.#shadeAt(this.#surroundings.samples, front, across, down);
    this.#count = count;
    return shade;
  }

  #shadeAt(samples: Int32Array, front: number, across: number, down: number): number {
    const middle = samples[front];
    const left = samples[front - across];
    const right = samples[front + across];
    const above = samples[front - down];
    const below = samples[front + down];
    const first = sumAround(middle, left, above, samples[front - across - down]);
    const second = sumAround(middle, right, above, samples[front + across - down]);
    const third = sumAround(middle, right, below, samples[front + across + down]);
    const fourth = sumAround(middle, left, below, samples[front - across + down]);
    const counts = (first >> 16) + (second >> 16 << 2) + (third >> 16 << 4) + (fourth >> 16 << 6);
    const occlusion = ALL_OPEN - counts & this.#occlusionMask;
    // Without light, or in the dark.
    if (((first | second | third | fourth) & 0xffff) === 0) return occlusion;
    const low = meanOf(first) | meanOf(second) << 16;
    return this.#shadeOf(occlusion, low, meanOf(third) | meanOf(fourth) << 16);
  }

  /** Finds an earlier shade with these corners, or adds one. */
  #shadeOf(occlusion: number, low: number, high: number): number {
    const { occlusions, lights } = this;
    const slot = Math.imul(low ^ Math.imul(high, 0x2545f491), 0x61c88647) >>> 22 ^ occlusion;
    let shade = this.#latest[slot];
    if (
      shade < this.#count && occlusions[shade] === occlusion &&
      lights[2 * shade] === low && lights[2 * shade + 1] === high
    ) return shade;
    shade = this.#latest[slot] = this.#count++;
    occlusions[shade] = occlusion;
    lights[2 * shade] = low;
    lights[2 * shade + 1] = high;
    return shade;
  }
}

function sumAround(middle: number, side: number, otherSide: number, diagonal: number): number {
  return middle + side + otherSide + (diagonal & -(side | otherSide) >> 31) | 0;
}

function meanOf(sum: number): number {
  return (sum & 0xffff) * (STEPS_BY_COUNT >> 4 * (sum >> 16) & 15);
}

/** The coordinate in a texture of 16 texels for a light in twelfths of a level. */
export function lightUvOf(steps: number): number {
  return (steps / STEPS_PER_LEVEL + 0.5) / 16;
}
