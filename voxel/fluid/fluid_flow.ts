/**
 * An edit **wakes** the voxels around it: those that are unsettled become **pending**. A **flow step**
 * gives some pending voxels their next blocks, and wakes the voxels around those. Nothing else wakes a
 * voxel, so generated fluid stays as it is until something is edited beside it.
 *
 * @module
 */
import { checkWholeBetween } from "../chunk/checks.ts";
import { type Extent, growExtent } from "../chunk/change_log.ts";
import {
  bitRange,
  CHUNK_SIZE,
  columnOf,
  FILLED,
  lowestBit,
  SOLID,
  voxelOf,
} from "../chunk/chunk.ts";
import { type Grid, MAX_EDITED_CHUNKS } from "../chunk/grid.ts";
import type { LoadedColumns } from "../chunk/loaded_columns.ts";
import type { VoxelMaterials } from "../material/materials.ts";
import { DEPENDENCIES, FlowRule } from "./flow_rule.ts";
import { PendingVoxels } from "./pending_voxels.ts";

export const DEFAULT_MAX_CHANGES = 2048;
const MOST_CHANGES = 1_048_576;

export function checkMaxChanges(action: string, name: string, value: number): void {
  checkWholeBetween(action, name, value, 1, MOST_CHANGES);
}

export function hasFluid(materials: VoxelMaterials): boolean {
  return materials.all.some(({ fluid }) => fluid !== undefined);
}

/** One chunk's share of a flow step. */
interface ChunkUpdate {
  readonly index: number;
  readonly voxels: readonly number[];
  readonly nextCodes: readonly number[];
}

/** A chunk, and one voxel more at each end. */
const PADDED = CHUNK_SIZE + 2;

// Scratch space, which holds nothing from one call to the next: a mask for each padded column.
const nearChanges = /* @__PURE__ */ new Int32Array(PADDED * PADDED);

export class FluidFlow {
  readonly pending: PendingVoxels;
  readonly #grid: Grid;
  readonly #rule: FlowRule;

  /** It hears of the grid's edits from now on. */
  constructor(grid: Grid) {
    this.#grid = grid;
    this.#rule = new FlowRule(grid);
    this.pending = new PendingVoxels(grid.layout);
    grid.logs.push(this);
  }

  /** Wakes the voxels in and around an edit. The grid calls it. */
  add(index: number, edited: Readonly<Extent>): void {
    const { layout } = this.#grid;
    const chunk = layout.coordOf(index);
    const box: Extent = [
      Math.max(chunk.x * CHUNK_SIZE + edited[0] - 1, layout.firstVoxel),
      Math.max(chunk.y * CHUNK_SIZE + edited[1] - 1, 0),
      Math.max(chunk.z * CHUNK_SIZE + edited[2] - 1, layout.firstVoxel),
      Math.min(chunk.x * CHUNK_SIZE + edited[3] + 1, layout.endX),
      Math.min(chunk.y * CHUNK_SIZE + edited[4] + 1, layout.endY),
      Math.min(chunk.z * CHUNK_SIZE + edited[5] + 1, layout.endZ),
    ];
    if (!this.#mayHaveFluidNear(box)) return;
    for (let z = box[2]; z < box[5]; z++) {
      for (let x = box[0]; x < box[3]; x++) {
        for (let y = box[1]; y < box[4]; y = (y | 15) + 1) {
          this.#wakeColumn(x, y, Math.min(box[4], (y | 15) + 1), z);
        }
      }
    }
  }

  /** Changes up to `maxChanges` of the pending voxels in an area, or anywhere, all at the same moment. */
  step(maxChanges: number, area?: LoadedColumns): void {
    if (this.pending.count === 0) return;
    const updates = this.#plan(this.pending.chunksIn(area).slice(0, maxChanges), maxChanges);
    const written = updates.filter((update) => this.#write(update));
    for (const update of written) this.#wakeAround(update);
  }

  /** Shares the changes among the chunks, so that a flood does not hold up a trickle elsewhere. */
  #plan(indexes: number[], maxChanges: number): ChunkUpdate[] {
    const { pending } = this;
    const grid = this.#grid;
    let left = maxChanges;
    // The least busy first, so that the others get what those leave.
    indexes.sort((a, b) => pending.countIn(a) - pending.countIn(b) || a - b);
    return indexes.map((index, done) => {
      const voxels = pending.voxelsIn(index, Math.floor(left / (indexes.length - done)));
      const { x, y, z } = grid.layout.coordOf(index);
      const { data } = grid.chunkAt(x, y, z);
      const nextCodes = voxels.map((voxel) =>
        this.#rule.nextCode(
          x << 4 | voxel >> 4 & 15,
          y << 4 | voxel & 15,
          z << 4 | voxel >> 8,
          data[voxel],
        )
      );
      left -= voxels.length;
      return { index, voxels, nextCodes };
    });
  }

  /** Gives whether anything changed. Fluid stops at a chunk that would be one edited chunk too many. */
  #write({ index, voxels, nextCodes }: ChunkUpdate): boolean {
    const grid = this.#grid;
    const hasRoom = grid.editCounts.size < MAX_EDITED_CHUNKS || grid.editCounts.has(index);
    const edited: Extent = [CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE, 0, 0, 0];
    for (let at = 0; at < voxels.length; at++) {
      const voxel = voxels[at];
      const x = voxel >> 4 & 15, y = voxel & 15, z = voxel >> 8;
      const block = grid.blocks.byCode[nextCodes[at]];
      this.pending.set(index, voxel, false);
      if (!hasRoom || grid.write(index, voxel >> 4, y, y + 1, block) === 0) continue;
      growExtent(edited, 0, x, x + 1);
      growExtent(edited, 1, y, y + 1);
      growExtent(edited, 2, z, z + 1);
    }
    if (edited[3] === 0) return false;
    grid.compact(index);
    for (const log of grid.logs) if (log !== this) log.add(index, edited);
    return true;
  }

  /** Gathers the voxels in masks first, since each is next to many changes. */
  #wakeAround({ index, voxels }: ChunkUpdate): void {
    const { layout } = this.#grid;
    const chunk = layout.coordOf(index);
    nearChanges.fill(0);
    for (const voxel of voxels) {
      const center = (voxel >> 4 & 15) + 1 + ((voxel >> 8) + 1) * PADDED;
      for (const offset of DEPENDENCIES) {
        nearChanges[center - offset[0] - offset[2] * PADDED] |= 1 << (voxel & 15) + 1 - offset[1];
      }
    }
    for (let column = 0; column < nearChanges.length; column++) {
      const x = chunk.x * CHUNK_SIZE + column % PADDED - 1;
      const z = chunk.z * CHUNK_SIZE + (column / PADDED | 0) - 1;
      for (let bits = nearChanges[column]; bits !== 0; bits &= bits - 1) {
        const y = chunk.y * CHUNK_SIZE + lowestBit(bits) - 1;
        if (layout.hasVoxel(x, y, z)) this.#wake(x, y, z);
      }
    }
  }

  #wake(x: number, y: number, z: number): void {
    const grid = this.#grid;
    const code = grid.codeAt(x, y, z);
    const isUnsettled = this.#rule.nextCode(x, y, z, code) !== code;
    this.pending.set(grid.layout.indexOf(x >> 4, y >> 4, z >> 4), voxelOf(x, y, z), isUnsettled);
  }

  /** Wakes some voxels of one column of one chunk. It skips those that the masks show to be settled. */
  #wakeColumn(x: number, bottom: number, top: number, z: number): void {
    const grid = this.#grid;
    const chunkY = bottom >> 4;
    const floor = bottom & ~15;
    const own = this.#maybeFluid(x, chunkY, z);
    const above = top - floor === CHUNK_SIZE ? this.#maybeFluid(x, chunkY + 1, z) << 15 : 0;
    const nearFluid = own | own >> 1 | above |
      this.#maybeFluid(x + 1, chunkY, z) | this.#maybeFluid(x - 1, chunkY, z) |
      this.#maybeFluid(x, chunkY, z + 1) | this.#maybeFluid(x, chunkY, z - 1);
    const solid = grid.chunkAt(x >> 4, chunkY, z >> 4).data[SOLID + columnOf(x, z)];
    const index = grid.layout.indexOf(x >> 4, chunkY, z >> 4);
    const candidates = nearFluid & ~solid | this.pending.maskOf(index, columnOf(x, z));
    const inRange = bitRange(bottom - floor, top - floor);
    for (let bits = candidates & inRange; bits !== 0; bits &= bits - 1) {
      this.#wake(x, floor + lowestBit(bits), z);
    }
  }

  /** The mask of a column's voxels that are neither air nor solid. */
  #maybeFluid(x: number, chunkY: number, z: number): number {
    const { data } = this.#grid.chunkAt(x >> 4, chunkY, z >> 4);
    const column = columnOf(x, z);
    return data[FILLED + column] & ~data[SOLID + column];
  }

  /** False if the chunks that touch a box have only air and solid blocks, and nothing pending. */
  #mayHaveFluidNear(box: Readonly<Extent>): boolean {
    const grid = this.#grid;
    for (let z = box[2] - 1 >> 4; z <= box[5] >> 4; z++) {
      for (let x = box[0] - 1 >> 4; x <= box[3] >> 4; x++) {
        for (let y = box[1] >> 4; y <= box[4] >> 4; y++) {
          if (!grid.layout.hasChunk(x, y, z)) continue;
          const { filledCount, solidCount } = grid.chunkAt(x, y, z);
          if (filledCount > solidCount) return true;
          if (this.pending.hasChunk(grid.layout.indexOf(x, y, z))) return true;
        }
      }
    }
    return false;
  }
}
