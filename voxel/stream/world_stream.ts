import type { Vec3Like } from "@basalt/core";
import type { VoxelChanges } from "../chunk/change_log.ts";
import { ChangeReader, compareExactly, compareVoxels } from "../chunk/change_reader.ts";
import { CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import { MAX_LIGHT } from "../material/material.ts";
import type { MeshOptions } from "../mesh/mesh_chunk.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { ChunkQueue, type ChunkTask } from "./chunk_queue.ts";
import { COSTS } from "./costs.ts";
import { columnCacheOf, prepareColumn } from "./prepare_column.ts";
import { remesh } from "./remesh.ts";
import type { ShownChunks } from "./shown_chunks.ts";
import { gapTo, type ViewColumn, ViewColumns } from "./view_columns.ts";
import { WorkerJobs } from "./workers/worker_jobs.ts";
import type { WorkerPool } from "./workers/worker_pool.ts";

/** A change within this many metres of the eye is meshed at once, whatever the budget. */
const NEAR = 32;
/** A chunk that keeps changing would never get a worker's result, so then this thread meshes it. */
const MAX_RETRIES = 2;

/**
 * Streams one world, and the worlds that restores put in its place. Each chunk in view is either up to
 * date, or has one task: in `#queue`, in `#priority` or with a worker.
 */
export class WorldStream {
  /** Tasks for the workers, or for this thread if there are none. */
  readonly #queue = new ChunkQueue();
  /** Tasks that this thread does first. */
  readonly #priority = new ChunkQueue();
  readonly #jobs: WorkerJobs | undefined;
  readonly #view: ViewColumns;
  readonly #reader: ChangeReader;
  readonly #options: MeshOptions;
  readonly #shown: ShownChunks;
  /** With no view distance and no workers, edits wait their turn like any other task. */
  readonly #prioritisesEdits: boolean;
  #blocks: VoxelWorld;
  #grid: Grid;

  constructor(
    blocks: VoxelWorld,
    distance: number,
    options: MeshOptions,
    shown: ShownChunks,
    pool: WorkerPool | undefined,
  ) {
    this.#blocks = blocks;
    this.#grid = internalsOf("stream chunks", blocks).grid;
    this.#options = options;
    this.#shown = shown;
    this.#prioritisesEdits = distance < Infinity || pool !== undefined;
    this.#reader = new ChangeReader(this.#grid);
    this.#jobs = pool && new WorkerJobs(pool, this.#queue, shown, options);
    this.#view = new ViewColumns(
      this.#grid.layout,
      distance,
      (column) => this.#enter(column),
      (column) => this.#leave(column),
    );
  }

  get waiting(): number {
    return this.#queue.size + this.#priority.size + (this.#jobs?.size ?? 0);
  }

  canFollow(grid: Grid): boolean {
    return this.#reader.canSwitchTo(grid);
  }

  /** Makes tasks for what has changed or come into view, and frees what has left it. */
  follow(blocks: VoxelWorld, eye: Vec3Like, exact: boolean): void {
    if (blocks !== this.#blocks) this.#switchTo(blocks, exact);
    this.#view.moveTo(eye);
    if (!this.#reader.isEmpty) this.#addChanges(this.#reader.drain(), eye);
  }

  work(eye: Vec3Like, budget: number): void {
    if (budget === 0 || this.waiting === 0) return;
    const jobs = this.#jobs;
    const priority = this.#priority;
    let spent = 0;
    for (const { index, chunk } of priority.tasks()) {
      if (isNear(chunk, eye)) spent += this.#mesh(priority.take(index)!);
    }
    // Priority tasks take at most half of the budget, so that flowing water cannot stop the view filling.
    spent += this.#meshNearest(priority, eye, budget / 2 - spent);
    let left = budget - Math.min(spent, budget / 2);
    left -= jobs?.deliver(left) ?? 0;
    if (budget < Infinity && jobs?.hasWorkers) return jobs.dispatch(this.#blocks, eye);
    jobs?.recall();
    this.#meshNearest(this.#queue, eye, left);
  }

  dispose(): void {
    this.#reader.dispose();
    this.#jobs?.dispose();
  }

  #switchTo(blocks: VoxelWorld, exact: boolean): void {
    const { grid } = internalsOf("stream chunks", blocks);
    this.#reader.switchTo(grid, exact ? compareExactly : compareVoxels);
    if (grid.materials !== this.#grid.materials) {
      this.#reader.addAllChunks();
      this.#jobs?.reopen();
    }
    this.#blocks = blocks;
    this.#grid = grid;
  }

  #enter({ x, z, index }: ViewColumn): void {
    for (let y = 0; y < this.#grid.layout.chunksY; y++) {
      this.#queue.add({ index: index + y, chunk: { x, y, z }, retries: 0 });
    }
  }

  #leave(column: ViewColumn): void {
    for (let y = 0; y < this.#grid.layout.chunksY; y++) {
      const index = column.index + y;
      this.#queue.take(index);
      this.#priority.take(index);
      this.#jobs?.cancel(index);
      this.#shown.free(index);
    }
  }

  #addChanges({ chunks, surfaces, edits }: VoxelChanges, eye: Vec3Like): void {
    this.#jobs?.markEdited(chunks, this.#grid.layout);
    for (const chunk of surfaces) {
      const column = this.#view.at(chunk.x, chunk.z);
      if (!column) continue;
      this.#shown.markChanged(column.index + chunk.y);
      this.#addChange(column.index + chunk.y, chunk, eye);
    }
    if (!this.#options.light) return;
    for (const edit of edits) this.#addLightChanges(edit, eye);
  }

  /** Light spreads up to 15 voxels from an edit, and sky light any distance down. */
  #addLightChanges({ min, max }: VoxelBox, eye: Vec3Like): void {
    const top = Math.min(this.#grid.layout.chunksY - 1, max[1] - 1 + MAX_LIGHT >> 4);
    for (let z = min[2] - MAX_LIGHT >> 4; z * CHUNK_SIZE < max[2] + MAX_LIGHT; z++) {
      for (let x = min[0] - MAX_LIGHT >> 4; x * CHUNK_SIZE < max[0] + MAX_LIGHT; x++) {
        const column = this.#view.at(x, z);
        for (let y = 0; column && y <= top; y++) {
          const index = column.index + y;
          // Light matters only to faces, and a queued task will see the new light anyway.
          if (this.#shown.has(index) || this.#jobs?.has(index)) {
            this.#addChange(index, { x, y, z }, eye);
          }
        }
      }
    }
  }

  #addChange(index: number, chunk: ChunkCoord, eye: Vec3Like): void {
    if (this.#priority.has(index)) return;
    const cancelled = this.#jobs?.cancel(index);
    const task = { index, chunk, retries: cancelled ? cancelled.retries + 1 : 0 };
    if (task.retries > MAX_RETRIES || this.#prioritisesEdits && isNear(chunk, eye)) {
      this.#queue.take(index);
      this.#priority.add(task);
    } else this.#queue.add(task);
  }

  /** Gives what it spent. */
  #meshNearest(queue: ChunkQueue, eye: Vec3Like, budget: number): number {
    let spent = 0;
    while (spent < budget && queue.size > 0) {
      const { index, chunk } = queue.nearest(eye);
      const column = this.#view.at(chunk.x, chunk.z)!;
      spent += prepareColumn(this.#blocks, this.#view, column, this.#options.light, budget - spent);
      if (spent < budget) spent += this.#mesh(queue.take(index)!);
    }
    return spent;
  }

  /** Gives its cost, which includes generating any columns that the cache lacked. */
  #mesh(task: ChunkTask): number {
    const cache = columnCacheOf(this.#grid);
    const generatedBefore = cache?.generatedCount ?? 0;
    const knownHash = this.#shown.lightHashOf(task.index);
    const result = remesh(this.#blocks, task.chunk, this.#options, knownHash);
    if (result) this.#shown.replace(task, result);
    const generated = (cache?.generatedCount ?? 0) - generatedBefore;
    return (result?.meshes.length ? COSTS.mesh : COSTS.skip) + generated * COSTS.generateColumn;
  }
}

function isNear({ x, y, z }: ChunkCoord, eye: Vec3Like): boolean {
  return gapTo(x, eye[0]) ** 2 + gapTo(y, eye[1]) ** 2 + gapTo(z, eye[2]) ** 2 <= NEAR * NEAR;
}
