/**
 * A **window** is a chunk column and the 14 voxels around it, which is all that can light the column.
 * It holds a bit for each voxel. A **layer** is 32 voxels high, and has one word, a **cell**, for each x
 * and z, with bit 0 at the bottom. There is an empty layer below the world and another above it.
 *
 * @module
 */
import { type Chunk, CHUNK_SIZE, columnOf, OPAQUE, VOLUME, voxelOf } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { MAX_LIGHT } from "../material/material.ts";
import { LIGHT_RANGE } from "./chunk_light.ts";
import { ALL_FACES, BOTTOM, EMISSION_SHIFT, FACE_COUNT, OPAQUE_CUBE, TOP } from "./light_table.ts";

export const WIDTH = CHUNK_SIZE + 2 * LIGHT_RANGE;
export const AREA = WIDTH * WIDTH;

/** How far the window starts from the corner of its 3 x 3 chunk columns. */
const INSET = CHUNK_SIZE - LIGHT_RANGE;

const STEP_X = [-1, 1, 0, 0, 0, 0];
const STEP_Y = [0, 0, -1, 1, 0, 0];
const STEP_Z = [0, 0, 0, 0, -1, 1];

function cellOf(x: number, y: number, z: number): number {
  return ((y >> 5) + 1) * AREA + z * WIDTH + x;
}

export class LightWindow {
  /** Its layers are numbered from 1 to this. */
  readonly layerCount: number;
  /** The voxels that light may spread into. */
  readonly open: Int32Array;
  /** Whether light passes between a voxel and the next one along each axis. */
  readonly passesX: Int32Array;
  readonly passesY: Int32Array;
  readonly passesZ: Int32Array;
  /** By level, the voxels that get block light straight from an emitter, each as `cell << 5 | bit`. */
  readonly sources: number[][] = Array.from({ length: MAX_LIGHT + 1 }, () => []);
  /** The bits of the top layer that are in the world. */
  readonly topBits: number;
  readonly #chunksY: number;
  readonly #traits: Uint16Array;
  readonly #hasSpecialBlocks: boolean;
  /** The 3 x 3 chunk columns, by z and then x. One outside the world is empty. */
  readonly #columns: Chunk[][] = Array.from({ length: 9 }, () => []);

  constructor(chunksY: number, traits: Uint16Array) {
    this.#chunksY = chunksY;
    this.#traits = traits;
    this.#hasSpecialBlocks = traits.some(isSpecial);
    this.layerCount = chunksY + 1 >> 1;
    this.topBits = chunksY % 2 === 0 ? -1 : 0xffff;
    const length = (this.layerCount + 2) * AREA;
    this.open = new Int32Array(length);
    this.passesX = new Int32Array(length);
    this.passesY = new Int32Array(length);
    this.passesZ = new Int32Array(length);
  }

  /** Reads the blocks around a chunk column. */
  load(grid: Grid, x: number, z: number): void {
    for (const sources of this.sources) sources.length = 0;
    this.#columns.forEach((chunks, place) => {
      const nearX = x + place % 3 - 1;
      const nearZ = z + (place / 3 | 0) - 1;
      chunks.length = 0;
      if (!grid.layout.hasChunk(nearX, 0, nearZ)) return this.#fillOpen(place, -1);
      for (let y = 0; y < this.#chunksY; y++) chunks.push(grid.storage.chunkAt(nearX, y, nearZ));
      this.#loadOpen(place, chunks);
    });
    this.#findPasses();
    this.#columns.forEach((chunks, place) => {
      // The sky shines in from beside a bounded world, but no light goes out there and back in.
      if (chunks.length === 0) this.#fillOpen(place, 0);
      if (!this.#hasSpecialBlocks) return;
      for (let y = 0; y < chunks.length; y++) this.#loadSpecial(place, y, chunks[y]);
    });
  }

  #fillOpen(place: number, bits: number): void {
    const startX = startOf(place % 3);
    const endX = endOf(place % 3);
    for (let layer = 1; layer <= this.layerCount; layer++) {
      const inWorld = layer === this.layerCount ? bits & this.topBits : bits;
      for (let z = startOf(place / 3 | 0); z < endOf(place / 3 | 0); z++) {
        const row = layer * AREA + z * WIDTH;
        this.open.fill(inWorld, row + startX, row + endX);
      }
    }
  }

  #loadOpen(place: number, chunks: readonly Chunk[]): void {
    const { open, layerCount } = this;
    const startX = startOf(place % 3);
    const endX = endOf(place % 3);
    const startZ = startOf(place / 3 | 0);
    const endZ = endOf(place / 3 | 0);
    for (let layer = 1; layer <= layerCount; layer++) {
      const lower = chunks[2 * layer - 2].data;
      const upper = chunks[Math.min(2 * layer, chunks.length) - 1].data;
      const inWorld = layer === layerCount ? this.topBits : -1;
      for (let z = startZ; z < endZ; z++) {
        let cell = layer * AREA + z * WIDTH + startX;
        let mask = OPAQUE + columnOf(startX + INSET, z + INSET);
        for (let x = startX; x < endX; x++, cell++, mask++) {
          open[cell] = ~(lower[mask] | upper[mask] << 16) & inWorld;
        }
      }
    }
  }

  /** What it gives for the window's last x and z is meaningless, and is never read. */
  #findPasses(): void {
    const { open, passesX, passesY, passesZ, layerCount } = this;
    for (let layer = 1; layer <= layerCount; layer++) {
      const underSky = layer === layerCount ? this.topBits ^ this.topBits >>> 1 : 0;
      for (let cell = layer * AREA, end = cell + AREA; cell < end; cell++) {
        const bits = open[cell];
        passesX[cell] = bits & open[cell + 1];
        passesZ[cell] = bits & open[cell + WIDTH];
        passesY[cell] = bits & (bits >>> 1 | open[cell + AREA] << 31 | underSky);
      }
    }
  }

  #loadSpecial(place: number, chunkY: number, chunk: Chunk): void {
    const cornerX = place % 3 * CHUNK_SIZE - INSET;
    const cornerZ = (place / 3 | 0) * CHUNK_SIZE - INSET;
    chunk.specialVoxels ??= findSpecialVoxels(chunk, this.#traits);
    for (const voxel of chunk.specialVoxels) {
      const x = cornerX + (voxel >> 4 & 15);
      const y = chunkY * CHUNK_SIZE + (voxel & 15);
      const z = cornerZ + (voxel >> 8);
      if (!isInWindow(x, z)) continue;
      const traits = this.#traits[chunk.data[voxel]];
      const closed = traits & ALL_FACES;
      if (closed !== 0) this.#closeFaces(x, y, z, closed);
      const level = traits >> EMISSION_SHIFT;
      if (level > 0) this.#addEmitter(x, y, z, level, closed);
    }
  }

  #closeFaces(x: number, y: number, z: number, closed: number): void {
    const cell = cellOf(x, y, z);
    const others = ~(1 << (y & 31));
    if (closed & 1) this.passesX[cell - 1] &= others;
    if (closed & 2) this.passesX[cell] &= others;
    if (closed & 1 << BOTTOM) this.passesY[cellOf(x, y - 1, z)] &= ~(1 << (y - 1 & 31));
    if (closed & 1 << TOP) this.passesY[cell] &= others;
    if (closed & 16) this.passesZ[cell - WIDTH] &= others;
    if (closed & 32) this.passesZ[cell] &= others;
  }

  /** No light spreads through its closed faces, so the neighbours there are sources as well. */
  #addEmitter(x: number, y: number, z: number, level: number, closed: number): void {
    this.sources[level].push(cellOf(x, y, z) << 5 | y & 31);
    for (let face = 0; face < FACE_COUNT; face++) {
      if ((closed >> face & 1) === 0) continue;
      const nearX = x + STEP_X[face];
      const nearY = y + STEP_Y[face];
      const nearZ = z + STEP_Z[face];
      if (nearY < 0 || !isInWindow(nearX, nearZ)) continue;
      const chunks = this.#columns[(nearZ + INSET >> 4) * 3 + (nearX + INSET >> 4)];
      if (nearY >> 4 >= chunks.length) continue;
      const code = chunks[nearY >> 4].data[voxelOf(nearX + INSET, nearY, nearZ + INSET)];
      if (this.#traits[code] >> (face ^ 1) & 1) continue;
      this.sources[level - 1].push(cellOf(nearX, nearY, nearZ) << 5 | nearY & 31);
    }
  }
}

function findSpecialVoxels({ data }: Chunk, traits: Uint16Array): number[] {
  const voxels: number[] = [];
  for (let voxel = 0; voxel < VOLUME; voxel++) {
    if (isSpecial(traits[data[voxel]])) voxels.push(voxel);
  }
  return voxels;
}

/** Whether the `OPAQUE` mask says too little about a block: it emits, or its shape closes a face. */
function isSpecial(traits: number): boolean {
  return traits !== 0 && traits !== OPAQUE_CUBE;
}

function isInWindow(x: number, z: number): boolean {
  return x >= 0 && z >= 0 && x < WIDTH && z < WIDTH;
}

/** Where the first, second or third chunk along x or z starts in the window. */
function startOf(third: number): number {
  return Math.max(0, third * CHUNK_SIZE - INSET);
}

function endOf(third: number): number {
  return Math.min(WIDTH, (third + 1) * CHUNK_SIZE - INSET);
}
