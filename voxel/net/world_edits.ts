import type { EditListener, Extent } from "../chunk/change_log.ts";
import { bitRange, columnOf, COLUMNS } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { writeRecord } from "./chunk_record.ts";
import { type ChunkPlace, EditTree } from "./edit_tree.ts";
import { describeWorld, type WorldDescription } from "./message.ts";

/** A chunk that was written to between two updates. */
export interface ChunkChange {
  readonly chunk: ChunkPlace;
  /** Whether it differed from the generated terrain at the last update, and whether it does now. */
  readonly wasEdited: boolean;
  readonly isEdited: boolean;
  /** For each column, a mask of the voxels that may have changed. */
  readonly masks: Uint16Array;
  patch: Uint8Array | undefined;
}

/**
 * What all clients share of one world on the server: where its edits are, and their records. It only
 * listens to the world. A record is encoded when the first client needs it.
 */
export class WorldEdits implements EditListener {
  readonly description: WorldDescription;
  readonly tree: EditTree = new EditTree();
  /** The changes of the current update. */
  changes: readonly ChunkChange[] = [];
  updateCount = 0;
  readonly #grid: Grid;
  /** Every edited chunk by its index, with its whole record if that is known. */
  readonly #edited = new Map<number, Uint8Array | undefined>();
  /** The masks of the next update's changes, by index. */
  readonly #written = new Map<number, Uint16Array>();

  constructor(readonly blocks: VoxelWorld) {
    this.description = describeWorld(blocks);
    this.#grid = internalsOf("send blocks", blocks).grid;
    this.#grid.logs.push(this);
    for (const index of this.#grid.editCounts.keys()) {
      this.#edited.set(index, undefined);
      this.tree.add(this.#placeOf(index));
    }
  }

  /** Notes an edit. The grid calls it. */
  add(index: number, extent: Readonly<Extent>): void {
    let masks = this.#written.get(index);
    if (!masks) this.#written.set(index, masks = new Uint16Array(COLUMNS));
    const bits = bitRange(extent[1], extent[4]);
    for (let z = extent[2]; z < extent[5]; z++) {
      for (let x = extent[0]; x < extent[3]; x++) masks[columnOf(x, z)] |= bits;
    }
  }

  beginUpdate(): void {
    const changes: ChunkChange[] = [];
    for (const [index, masks] of this.#written) {
      const wasEdited = this.#edited.has(index);
      const isEdited = this.#grid.editCounts.has(index);
      if (!wasEdited && !isEdited) continue;
      const chunk = this.#placeOf(index);
      if (isEdited) this.#edited.set(index, undefined);
      else this.#edited.delete(index);
      if (!wasEdited) this.tree.add(chunk);
      else if (!isEdited) this.tree.remove(chunk);
      changes.push({ chunk, wasEdited, isEdited, masks, patch: undefined });
    }
    this.#written.clear();
    this.changes = changes;
    this.updateCount++;
  }

  isEdited(index: number): boolean {
    return this.#edited.has(index);
  }

  patchOf(change: ChunkChange): Uint8Array {
    return change.patch ??= writeRecord(this.#grid, change.chunk.index, change.masks);
  }

  wholeOf(index: number): Uint8Array {
    const record = this.#edited.get(index) ?? writeRecord(this.#grid, index);
    if (this.#edited.has(index)) this.#edited.set(index, record);
    return record;
  }

  /** Stops listening. */
  dispose(): void {
    const { logs } = this.#grid;
    if (logs.includes(this)) logs.splice(logs.indexOf(this), 1);
  }

  #placeOf(index: number): ChunkPlace {
    const { x, y, z } = this.#grid.layout.coordOf(index);
    return { x, y, z, width: 1, index };
  }
}
