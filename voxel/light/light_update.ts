/**
 * Updates light after a few edits. Light is right when each voxel has its **supplied** level: the most
 * that its own block and its six neighbours give it. An update first darkens the voxels that have more
 * than that, and then spreads light into those that have less. It never needs the old blocks.
 *
 * A **place** is a voxel in one of the chunks that the update has visited: `slot << 12 | voxel`.
 *
 * @module
 */
import type { Extent } from "../chunk/change_log.ts";
import { type ChunkCoord, COLUMNS, lowestBit, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { MAX_LIGHT } from "../material/material.ts";
import {
  asUniform,
  BLOCK_SHIFT,
  FULL_SKY,
  SKY_SHIFT,
  uniformLight,
  wordsOf,
} from "./chunk_light.ts";
import { type ChunkEdits, extentOfBits } from "./light_edits.ts";
import { BOTTOM, EMISSION_SHIFT, FACE_COUNT, TOP } from "./light_table.ts";

/** A chunk whose light an update changed. */
export interface RelitChunk {
  readonly chunk: ChunkCoord;
  readonly light: Uint8Array;
  /** A box around the voxels that differ. */
  readonly extent: Extent;
}

/** Gives a chunk's light as it was before the edits. */
export type LightReader = (x: number, y: number, z: number) => Uint8Array;

/** The slots of the space outside the world, which gives light and takes none. */
const BELOW_WORLD = 0;
const OPEN_SKY = 1;
const FIRST_PLACE_IN_WORLD = (OPEN_SKY + 1) * VOLUME;

/** By face: a voxel's bits for that axis, their value at that border, and the step to the next voxel. */
const AXIS_BITS = Int32Array.of(0x0f0, 0x0f0, 0x00f, 0x00f, 0xf00, 0xf00);
const BORDER = Int32Array.of(0, 0x0f0, 0, 0x00f, 0, 0xf00);
const STEP = Int32Array.of(-16, 16, -1, 1, -256, 256);

const UNKNOWN = -1;
/** It keeps room for this many chunks from one update to the next. */
const USUAL_SLOTS = 48;

export class LightUpdate {
  readonly #traits: Uint16Array;
  #grid!: Grid;
  #read!: LightReader;
  #writesLeft = 0;

  /** By chunk index. */
  readonly #slots = new Map<number, number>();
  /** These are by slot. */
  readonly #chunks: ChunkCoord[] = [];
  readonly #oldLights: Uint8Array[] = [];
  readonly #isWritten: boolean[] = [];
  /** Copies of the chunks' codes and light, by place. */
  #codes = new Uint16Array(USUAL_SLOTS * VOLUME);
  #light = new Uint8Array(USUAL_SLOTS * VOLUME);
  /** By `slot * 6 + face`. */
  readonly #neighbours: number[] = [];

  /** Which kind of light it is updating. */
  #shift = SKY_SHIFT;
  /** The edited places and their neighbours. */
  readonly #seeds: number[] = [];
  /** Each as `place << 4 | level`, with the level that it had. */
  readonly #darkened: number[] = [];
  /** By level, the places that have yet to pass it on. */
  readonly #brightened: number[][] = Array.from({ length: MAX_LIGHT + 1 }, () => []);

  constructor(traits: Uint16Array) {
    this.#traits = traits;
  }

  /**
   * `read` is asked only for chunks in the 3 x 3 columns around each edited chunk. It gives up, with
   * `undefined`, once it has written more than `maxWrites` levels.
   */
  run(
    grid: Grid,
    edits: ReadonlyMap<number, ChunkEdits>,
    read: LightReader,
    maxWrites: number,
  ): RelitChunk[] | undefined {
    this.#writesLeft = maxWrites;
    this.#grid = grid;
    this.#read = read;
    try {
      this.#addSlot({ x: 0, y: -1, z: 0 }, grid.air.data, uniformLight(0));
      this.#addSlot({ x: 0, y: -1, z: 0 }, grid.air.data, uniformLight(FULL_SKY));
      for (const [index, { masks }] of edits) this.#addSeeds(grid.layout.coordOf(index), masks);
      for (const shift of [SKY_SHIFT, BLOCK_SHIFT]) {
        this.#shift = shift;
        this.#darken();
        if (this.#writesLeft >= 0) this.#brighten();
        if (this.#writesLeft < 0) return undefined;
      }
      return this.#relitChunks();
    } finally {
      this.#slots.clear();
      if (this.#chunks.length > USUAL_SLOTS) this.#resize(USUAL_SLOTS);
      this.#chunks.length = this.#neighbours.length = 0;
      this.#oldLights.length = this.#isWritten.length = 0;
      this.#seeds.length = this.#darkened.length = 0;
      for (const places of this.#brightened) places.length = 0;
    }
  }

  #addSeeds({ x, y, z }: ChunkCoord, masks: Uint16Array): void {
    const first = this.#slotAt(x, y, z) * VOLUME;
    for (let column = 0; column < COLUMNS; column++) {
      for (let bits = masks[column]; bits !== 0; bits &= bits - 1) {
        const place = first | column << 4 | lowestBit(bits);
        this.#seeds.push(place);
        for (let face = 0; face < FACE_COUNT; face++) {
          const near = this.#beside(place, face);
          const isEdited = (near ^ first) < VOLUME && masks[near >> 4 & 255] >> (near & 15) & 1;
          if (near >= FIRST_PLACE_IN_WORLD && !isEdited) this.#seeds.push(near);
        }
      }
    }
  }

  #darken(): void {
    const darkened = this.#darkened;
    darkened.length = 0;
    for (const place of this.#seeds) this.#darkenIfUnsupplied(place, this.#levelAt(place));
    for (let next = 0; next < darkened.length && this.#writesLeft >= 0; next++) {
      const place = darkened[next] >> 4;
      const level = darkened[next] & MAX_LIGHT;
      for (let face = 0; face < FACE_COUNT; face++) {
        const near = this.#beside(place, face);
        if (near < FIRST_PLACE_IN_WORLD) continue;
        // Beside a new opening, a much darker voxel may also have counted on this one.
        const nearLevel = this.#levelAt(near);
        if (nearLevel <= this.#levelPassed(level, face)) this.#darkenIfUnsupplied(near, nearLevel);
      }
    }
  }

  #darkenIfUnsupplied(place: number, level: number): void {
    if (level === 0 || this.#suppliedLevel(place) >= level) return;
    this.#setLevel(place, 0);
    this.#darkened.push(place << 4 | level);
  }

  /** The brightest go first, so that few voxels are written twice. */
  #brighten(): void {
    for (const place of this.#seeds) this.#raise(place, this.#suppliedLevel(place));
    for (const entry of this.#darkened) this.#raise(entry >> 4, this.#suppliedLevel(entry >> 4));
    for (let level = MAX_LIGHT; level > 0; level--) {
      const places = this.#brightened[level];
      for (let next = 0; level > 1 && next < places.length && this.#writesLeft >= 0; next++) {
        if (this.#levelAt(places[next]) === level) this.#passOn(places[next], level);
      }
      places.length = 0;
    }
  }

  #passOn(place: number, level: number): void {
    const traits = this.#traitsAt(place);
    for (let face = 0; face < FACE_COUNT; face++) {
      if (traits >> face & 1) continue;
      const near = this.#beside(place, face);
      const passed = this.#levelPassed(level, face);
      if (near < FIRST_PLACE_IN_WORLD || this.#levelAt(near) >= passed) continue;
      if ((this.#traitsAt(near) >> (face ^ 1) & 1) === 0) this.#raise(near, passed);
    }
  }

  #raise(place: number, level: number): void {
    if (this.#levelAt(place) >= level) return;
    this.#setLevel(place, level);
    this.#brightened[level].push(place);
  }

  #suppliedLevel(place: number): number {
    const isBlockLight = this.#shift === BLOCK_SHIFT;
    const traits = this.#traitsAt(place);
    let most = isBlockLight ? traits >> EMISSION_SHIFT : 0;
    for (let face = 0; face < FACE_COUNT; face++) {
      if (traits >> face & 1) continue;
      const near = this.#beside(place, face);
      const nearTraits = this.#traitsAt(near);
      if (isBlockLight) most = Math.max(most, (nearTraits >> EMISSION_SHIFT) - 1);
      if (nearTraits >> (face ^ 1) & 1) continue;
      most = Math.max(most, this.#levelPassed(this.#levelAt(near), face ^ 1));
    }
    return most;
  }

  /** What is left of a level that leaves a voxel by a face. */
  #levelPassed(level: number, face: number): number {
    return level === MAX_LIGHT && face === BOTTOM && this.#shift === SKY_SHIFT ? level : level - 1;
  }

  #traitsAt(place: number): number {
    return this.#traits[this.#codes[place]];
  }

  #levelAt(place: number): number {
    return this.#light[place] >> this.#shift & MAX_LIGHT;
  }

  #setLevel(place: number, level: number): void {
    this.#writesLeft--;
    this.#isWritten[place >> 12] = true;
    this.#light[place] = this.#light[place] & ~(MAX_LIGHT << this.#shift) | level << this.#shift;
  }

  #beside(place: number, face: number): number {
    if ((place & AXIS_BITS[face]) !== BORDER[face]) return place + STEP[face];
    return this.#slotBeside(place >> 12, face) << 12 | (place & 4095) ^ AXIS_BITS[face];
  }

  #slotBeside(slot: number, face: number): number {
    const known = this.#neighbours[slot * FACE_COUNT + face];
    if (known !== UNKNOWN) return known;
    const { x, y, z } = this.#chunks[slot];
    const step = face & 1 ? 1 : -1;
    return this.#neighbours[slot * FACE_COUNT + face] = this.#slotAt(
      face < BOTTOM ? x + step : x,
      face === BOTTOM || face === TOP ? y + step : y,
      face > TOP ? z + step : z,
    );
  }

  #slotAt(x: number, y: number, z: number): number {
    const { layout, storage } = this.#grid;
    if (!layout.hasChunk(x, y, z)) return y < 0 ? BELOW_WORLD : OPEN_SKY;
    const index = layout.indexOf(x, y, z);
    let slot = this.#slots.get(index);
    if (slot === undefined) {
      slot = this.#addSlot({ x, y, z }, storage.chunkAt(x, y, z).data, this.#read(x, y, z));
      this.#slots.set(index, slot);
    }
    return slot;
  }

  #addSlot(chunk: ChunkCoord, codes: Uint16Array, light: Uint8Array): number {
    const slot = this.#chunks.length;
    if (slot * VOLUME === this.#light.length) this.#resize(2 * slot);
    this.#codes.set(codes.subarray(0, VOLUME), slot * VOLUME);
    this.#light.set(light, slot * VOLUME);
    this.#chunks.push(chunk);
    this.#oldLights.push(light);
    this.#isWritten.push(false);
    for (let face = 0; face < FACE_COUNT; face++) this.#neighbours.push(UNKNOWN);
    return slot;
  }

  #resize(slots: number): void {
    const codes = this.#codes.subarray(0, slots * VOLUME);
    const light = this.#light.subarray(0, slots * VOLUME);
    this.#codes = new Uint16Array(slots * VOLUME);
    this.#light = new Uint8Array(slots * VOLUME);
    this.#codes.set(codes);
    this.#light.set(light);
  }

  #relitChunks(): RelitChunk[] {
    const relit: RelitChunk[] = [];
    this.#chunks.forEach((chunk, slot) => {
      if (!this.#isWritten[slot]) return;
      const light = this.#light.subarray(slot * VOLUME, (slot + 1) * VOLUME);
      const extent = extentOfDifferences(this.#oldLights[slot], light);
      if (extent) relit.push({ chunk, light: asUniform(light) ?? light.slice(), extent });
    });
    return relit;
  }
}

function extentOfDifferences(before: Uint8Array, after: Uint8Array): Extent | undefined {
  const wordsBefore = wordsOf(before);
  const wordsAfter = wordsOf(after);
  let alongX = 0;
  let alongY = 0;
  let alongZ = 0;
  for (let word = 0; word < VOLUME / 4; word++) {
    if (wordsBefore[word] === wordsAfter[word]) continue;
    alongX |= 1 << (word >> 2 & 15);
    alongZ |= 1 << (word >> 6);
    for (let voxel = 4 * word; voxel < 4 * word + 4; voxel++) {
      if (before[voxel] !== after[voxel]) alongY |= 1 << (voxel & 15);
    }
  }
  return alongX === 0 ? undefined : extentOfBits(alongX, alongY, alongZ);
}
