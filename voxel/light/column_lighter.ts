/**
 * Lights a chunk column from scratch, 32 voxels at a time. The voxels with at least some level are
 * those with at least the next level, their neighbours, and that level's sources. So 14 rounds of bit
 * operations give every level, and each round needs one voxel less of the window than the last.
 *
 * @module
 */
import { CHUNK_SIZE, COLUMNS, lowestBit, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { MAX_LIGHT } from "../material/material.ts";
import { asUniform, BLOCK_SHIFT, FULL_SKY, LIGHT_RANGE, SKY_SHIFT } from "./chunk_light.ts";
import { AREA, LightWindow, WIDTH } from "./light_window.ts";

/** The chunk column's first and last x or z in the window. */
const FIRST = LIGHT_RANGE;
const LAST = LIGHT_RANGE + CHUNK_SIZE - 1;

export class ColumnLighter {
  readonly #window: LightWindow;
  /** The voxels that were lit before this round, and those that are lit after it. */
  #before: Int32Array;
  #after: Int32Array;
  /** By layer, the bits that any cell gained in the last round, and in this one. */
  #gainedBefore: Int32Array;
  #gained: Int32Array;
  /** The column's light, chunk after chunk, and a view of each chunk. */
  readonly #light: Uint8Array;
  readonly #chunks: Uint8Array[];

  constructor(chunksY: number, traits: Uint16Array) {
    const window = this.#window = new LightWindow(chunksY, traits);
    this.#before = new Int32Array(window.open.length);
    this.#after = new Int32Array(window.open.length);
    this.#gainedBefore = new Int32Array(window.layerCount + 2);
    this.#gained = new Int32Array(window.layerCount + 2);
    this.#light = new Uint8Array(chunksY * VOLUME);
    this.#chunks = Array.from(
      { length: chunksY },
      (_, y) => this.#light.subarray(y * VOLUME, (y + 1) * VOLUME),
    );
  }

  light(grid: Grid, x: number, z: number): Uint8Array[] {
    this.#window.load(grid, x, z);
    this.#lightFromSky();
    if (this.#window.sources.some((sources) => sources.length > 0)) this.#lightFromBlocks();
    return this.#chunks.map((light) => asUniform(light) ?? light.slice());
  }

  #lightFromSky(): void {
    this.#clear();
    this.#addOpenSky();
    this.#recordOpenSky();
    for (let level = MAX_LIGHT - 1; level > 0; level--) {
      this.#spread(level);
      this.#record(level << SKY_SHIFT);
    }
  }

  #lightFromBlocks(): void {
    this.#clear();
    for (let level = MAX_LIGHT; level > 0; level--) {
      this.#spread(level);
      this.#addSources(this.#window.sources[level]);
      this.#record(level << BLOCK_SHIFT);
    }
  }

  #clear(): void {
    this.#before.fill(0);
    this.#after.fill(0);
    this.#gained.fill(0);
  }

  #addOpenSky(): void {
    const { passesY, layerCount, topBits } = this.#window;
    const lit = this.#after;
    for (let layer = layerCount; layer > 0; layer--) {
      const isTop = layer === layerCount;
      const inWorld = isTop ? topBits : -1;
      let gained = 0;
      for (let cell = layer * AREA, end = cell + AREA; cell < end; cell++) {
        if (!isTop && (lit[cell + AREA] & 1) === 0) continue;
        const stops = ~passesY[cell] & inWorld;
        gained |= lit[cell] = stops === 0 ? inWorld : inWorld & -2 << 31 - Math.clz32(stops);
      }
      this.#gained[layer] = gained;
      if ((gained & 1) === 0) return;
    }
  }

  /** Starts the column's light. Under the open sky a cell is lit from some height up. */
  #recordOpenSky(): void {
    const lit = this.#after;
    this.#chunks.forEach((light, y) => {
      const corner = ((y >> 1) + 1) * AREA + FIRST * WIDTH + FIRST;
      const shift = (y & 1) * CHUNK_SIZE;
      const isAnyLit = (this.#gained[(y >> 1) + 1] >> shift & 0xffff) !== 0;
      light.fill(isAnyLit ? FULL_SKY : 0);
      for (let column = 0; isAnyLit && column < COLUMNS; column++) {
        const bits = lit[corner + (column >> 4) * WIDTH + (column & 15)] >> shift;
        const start = column << 4;
        const end = start + lowestBit(bits | 1 << CHUNK_SIZE);
        for (let voxel = start; voxel < end; voxel++) light[voxel] = 0;
      }
    });
  }

  #addSources(sources: readonly number[]): void {
    for (const source of sources) {
      const cell = source >> 5;
      const bit = 1 << (source & 31);
      this.#after[cell] |= bit;
      this.#gained[cell / AREA | 0] |= bit;
    }
  }

  /** Starts a round. A layer that it skips gained nothing in the last, so both its copies are equal. */
  #spread(level: number): void {
    const lit = this.#after;
    this.#after = this.#before;
    this.#before = lit;
    const gained = this.#gained;
    this.#gained = this.#gainedBefore;
    this.#gainedBefore = gained;
    for (let layer = 1; layer <= this.#window.layerCount; layer++) {
      const canGain = (gained[layer] | gained[layer - 1] >>> 31 | gained[layer + 1] & 1) !== 0;
      this.#gained[layer] = canGain ? this.#spreadInLayer(layer, level - 1) : 0;
    }
  }

  /** Covers the cells within `reach` steps of the column, and gives the bits that they gained. */
  #spreadInLayer(layer: number, reach: number): number {
    const { open, passesX, passesY, passesZ } = this.#window;
    const before = this.#before;
    const after = this.#after;
    let gained = 0;
    for (let z = FIRST - reach; z <= LAST + reach; z++) {
      const reachX = reach - Math.max(0, FIRST - z, z - LAST);
      const row = layer * AREA + z * WIDTH;
      for (let cell = row + FIRST - reachX, last = row + LAST + reachX; cell <= last; cell++) {
        const lit = before[cell];
        const unlit = open[cell] & ~lit;
        if (unlit === 0) {
          after[cell] = lit;
          continue;
        }
        const fromSides = before[cell - 1] & passesX[cell - 1] | before[cell + 1] & passesX[cell] |
          before[cell - WIDTH] & passesZ[cell - WIDTH] | before[cell + WIDTH] & passesZ[cell];
        const fromAbove = (lit >>> 1 | before[cell + AREA] << 31) & passesY[cell];
        const fromBelow = (lit & passesY[cell]) << 1 |
          (before[cell - AREA] & passesY[cell - AREA]) >>> 31;
        const reached = (fromSides | fromAbove | fromBelow) & unlit;
        after[cell] = lit | reached;
        gained |= reached;
      }
    }
    return gained;
  }

  /** Gives a level to the column's voxels that this round reached. */
  #record(packed: number): void {
    const before = this.#before;
    const after = this.#after;
    const light = this.#light;
    for (let layer = 1; layer <= this.#window.layerCount; layer++) {
      if (this.#gained[layer] === 0) continue;
      const corner = layer * AREA + FIRST * WIDTH + FIRST;
      for (let column = 0; column < COLUMNS; column++) {
        const cell = corner + (column >> 4) * WIDTH + (column & 15);
        for (let bits = after[cell] ^ before[cell]; bits !== 0; bits &= bits - 1) {
          const y = (layer - 1) * 32 + lowestBit(bits);
          light[(y >> 4) * VOLUME + (column << 4) + (y & 15)] |= packed;
        }
      }
    }
  }
}
