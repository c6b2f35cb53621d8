import type { Vec3Like } from "@basalt/core";
import { ChangeReader, compareExactly, compareVoxels } from "../chunk/change_reader.ts";
import type { ChunkCoord } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { lightOf, LightWatcher, type WorldLight } from "../light/world_light.ts";
import { meshChunk, type MeshOptions } from "../mesh/mesh_chunk.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { ChunkQueue, type ChunkTask } from "./chunk_queue.ts";
import { columnCacheOf, columnCostSoFar, COSTS } from "./costs.ts";
import { prepareColumn } from "./prepare_column.ts";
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
  readonly #lightWatcher: LightWatcher | undefined;
  readonly #options: MeshOptions;
  readonly #shown: ShownChunks;
  /** With no view distance and no workers, edits wait their turn like any other task. */
  readonly #prioritisesEdits: boolean;
  #blocks: VoxelWorld;
  #grid: Grid;
  #light: WorldLight | undefined;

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
    if (options.light) {
      this.#light = lightOf(blocks);
      this.#lightWatcher = new LightWatcher();
      this.#lightWatcher.changesIn(blocks);
    }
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
    if (!this.#reader.isEmpty) this.#addEdits(eye);
    if (this.#lightWatcher) this.#addLightChanges(this.#lightWatcher.changesIn(blocks), eye);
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
    left -= jobs?.deliver(this.#blocks, left) ?? 0;
    if (budget < Infinity && jobs?.hasWorkers) return jobs.dispatch(this.#blocks, eye);
    jobs?.recall();
    this.#meshNearest(this.#queue, eye, left);
  }

  dispose(): void {
    this.#reader.dispose();
    this.#lightWatcher?.dispose();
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
    this.#light &&= lightOf(blocks);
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

  #addEdits(eye: Vec3Like): void {
    const { chunks, surfaces } = this.#reader.drain();
    this.#jobs?.markEdited(chunks, this.#grid.layout);
    for (const chunk of surfaces) {
      const column = this.#view.at(chunk.x, chunk.z);
      if (column) this.#addChange(column, chunk, eye);
    }
  }

  #addLightChanges(changes: readonly ChunkCoord[] | "all", eye: Vec3Like): void {
    for (const chunk of changes === "all" ? this.#chunksInView() : changes) {
      const column = this.#view.at(chunk.x, chunk.z);
      if (!column) continue;
      // Light matters only to faces, and a queued task will see the new light anyway.
      const index = column.index + chunk.y;
      if (this.#shown.has(index) || this.#jobs?.has(index)) this.#addChange(column, chunk, eye);
    }
  }

  *#chunksInView(): Iterable<ChunkCoord> {
    for (const { x, z } of this.#view.all()) {
      for (let y = 0; y < this.#grid.layout.chunksY; y++) yield { x, y, z };
    }
  }

  #addChange(column: ViewColumn, chunk: ChunkCoord, eye: Vec3Like): void {
    const index = column.index + chunk.y;
    // The caches may have dropped what its last meshes were made from.
    column.preparedSteps = 0;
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
      if (!this.#isKnownEmpty(chunk)) {
        const column = this.#view.at(chunk.x, chunk.z)!;
        spent += prepareColumn(this.#grid, this.#light, column, budget - spent);
      }
      if (spent < budget) spent += this.#mesh(queue.take(index)!);
    }
    return spent;
  }

  /** An empty chunk needs nothing of its neighbours. */
  #isKnownEmpty({ x, y, z }: ChunkCoord): boolean {
    const isGenerated = columnCacheOf(this.#grid)?.has(x, z) ?? true;
    return isGenerated && this.#grid.chunkAt(x, y, z).filledCount === 0;
  }

  /** Gives its cost, which includes generating and lighting any columns that the caches lacked. */
  #mesh(task: ChunkTask): number {
    const costBefore = columnCostSoFar(this.#grid, this.#light);
    const meshes = meshChunk(this.#blocks, task.chunk, this.#options);
    this.#shown.replace(task, meshes);
    const columnCost = columnCostSoFar(this.#grid, this.#light) - costBefore;
    return columnCost + (meshes.length > 0 ? COSTS.mesh : COSTS.skip);
  }
}

function isNear({ x, y, z }: ChunkCoord, eye: Vec3Like): boolean {
  return gapTo(x, eye[0]) ** 2 + gapTo(y, eye[1]) ** 2 + gapTo(z, eye[2]) ** 2 <= NEAR * NEAR;
}
