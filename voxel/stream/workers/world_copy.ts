import { digestOf } from "../../chunk/digest.ts";
import type { Grid } from "../../chunk/grid.ts";
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import { definitionsOf } from "../../material/materials.ts";
import { describeTerrain } from "../../save/voxel_save.ts";
import { DEFAULT_CACHED_COLUMNS } from "../../world/make_grid.ts";
import { internalsOf, type VoxelWorld } from "../../world/voxel_world.ts";
import { columnCacheOf } from "../costs.ts";
import type { ColumnBlocks, OpenRequest } from "./messages.ts";
import { packBlocks } from "./packed_column.ts";

/** A digest of one generated column, to notice two different generators that have the same name. */
export function sampleTerrain(grid: Grid): string {
  const column = columnCacheOf(grid)?.get(0, 0) ?? [];
  return digestOf(column.map(({ data }) => new Uint8Array(data.buffer)));
}

export function openRequestFor(blocks: VoxelWorld, mesh: MeshOptions): OpenRequest {
  const { grid, terrain, cachedColumns } = internalsOf("stream chunks", blocks);
  return {
    kind: "basalt.open",
    size: [blocks.chunksX, blocks.chunksY, blocks.chunksZ],
    // A small cache on the main thread is no reason to slow the workers.
    cachedColumns: Math.max(cachedColumns, DEFAULT_CACHED_COLUMNS),
    materials: definitionsOf(blocks.materials),
    terrain: blocks.isEndless ? describeTerrain(terrain) : null,
    sample: sampleTerrain(grid),
    mesh,
  };
}

/**
 * What the main thread knows of one worker's copy of the world. Blocks are sent only when a job needs
 * them: the edited chunks of an endless world, and any chunk of a bounded one, which is quicker to
 * copy than to generate again.
 */
export class WorldCopy {
  /** Whether each column that the worker has been sent is up to date, by its lowest chunk's index. */
  readonly #isCurrent = new Map<number, boolean>();
  /** Those of them that were edited since the last job. */
  readonly #edited = new Set<number>();

  markEdited(column: number): void {
    if (!this.#isCurrent.has(column)) return;
    this.#isCurrent.set(column, false);
    this.#edited.add(column);
  }

  /** What the worker lacks within `reach` columns of one. The caller must send it. */
  updatesAround(grid: Grid, centerX: number, centerZ: number, reach: number): ColumnBlocks[] {
    const updates = this.#revertedColumns(grid);
    if (grid.layout.isEndless && grid.editCounts.size + this.#isCurrent.size === 0) return updates;
    for (let z = centerZ - reach; z <= centerZ + reach; z++) {
      for (let x = centerX - reach; x <= centerX + reach; x++) {
        const update = grid.layout.hasChunk(x, 0, z) && this.#updateOf(grid, x, z);
        if (update) updates.push(update);
      }
    }
    return updates;
  }

  /** However far away they are, so that a worker frees the edits that a travelling client has dropped. */
  #revertedColumns(grid: Grid): ColumnBlocks[] {
    const { layout, editCounts } = grid;
    const updates: ColumnBlocks[] = [];
    for (const first of layout.isEndless ? this.#edited : []) {
      let y = 0;
      while (y < layout.chunksY && !editCounts.has(first + y)) y++;
      if (y < layout.chunksY) continue;
      const { x, z } = layout.coordOf(first);
      updates.push(this.#updateOf(grid, x, z)!);
    }
    this.#edited.clear();
    return updates;
  }

  #updateOf(grid: Grid, x: number, z: number): ColumnBlocks | undefined {
    const { layout, storage, editCounts } = grid;
    const first = layout.indexOf(x, 0, z);
    const isCurrent = this.#isCurrent.get(first);
    if (isCurrent) return undefined;

    const chunks = [];
    for (let index = first; index < first + layout.chunksY; index++) {
      const isGenerated = layout.isEndless && !editCounts.has(index);
      chunks.push(isGenerated ? undefined : storage.chunkOf(index));
    }
    if (chunks.some((chunk) => chunk !== undefined)) this.#isCurrent.set(first, true);
    else if (!this.#isCurrent.delete(first)) return undefined;
    return { x, z, chunks: packBlocks(chunks) };
  }
}
