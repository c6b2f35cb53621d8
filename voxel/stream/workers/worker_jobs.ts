import type { Vec3Like } from "@basalt/core";
import { CHUNK_SIZE, type ChunkCoord } from "../../chunk/chunk.ts";
import type { Layout } from "../../chunk/layout.ts";
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import type { MeshData } from "../../mesh/mesh_data.ts";
import { internalsOf, type VoxelWorld } from "../../world/voxel_world.ts";
import type { ChunkQueue, ChunkTask } from "../chunk_queue.ts";
import { COSTS } from "../costs.ts";
import { reachOf } from "../prepare_column.ts";
import type { ShownChunks } from "../shown_chunks.ts";
import { warmCaches, type WarmRequest, warmRequestFor } from "./cache_warmer.ts";
import type { Job, JobResult } from "./messages.ts";
import { unpackMeshes } from "./packed_meshes.ts";
import type { ChunkWorker, WorkerPool } from "./worker_pool.ts";
import { openRequestFor, WorldCopy } from "./world_copy.ts";

/** Each message wakes the thread that gets it, which costs more than a job's own data does. */
const JOBS_PER_BATCH = 6;
/** Batches are sent only during an update, so each worker needs enough to last for a frame or two. */
const BATCHES_PER_WORKER = 3;
/** No more jobs are sent while this many chunks' results wait for the budget. */
const MAX_UNDELIVERED = 256;

interface Assignment {
  readonly task: ChunkTask;
  readonly worker: ChunkWorker;
  meshes: readonly MeshData[];
}

/** A job, and what the main thread needs to use its result. */
interface SentJob {
  readonly job: Job;
  readonly assignments: readonly Assignment[];
  readonly warm: WarmRequest;
}

/**
 * Takes tasks from a queue, and has workers do them. A **job** is all the waiting tasks of one chunk
 * column. A result counts only while its assignment is in `#running` or `#finished`, so cancelling a
 * task drops its stale result whenever that arrives.
 */
export class WorkerJobs {
  /** Both are by chunk index. */
  readonly #running = new Map<number, Assignment>();
  readonly #finished = new Map<number, Assignment>();
  readonly #copies = new Map<ChunkWorker, WorldCopy>();
  /** Results whose columns go into the caches in the next update, which has the current world. */
  readonly #toCache: [WarmRequest, JobResult][] = [];

  constructor(
    readonly pool: WorkerPool,
    readonly queue: ChunkQueue,
    readonly shown: ShownChunks,
    readonly options: MeshOptions,
  ) {}

  get size(): number {
    return this.#running.size + this.#finished.size;
  }

  /** Whether any worker is running, or can be expected to start. */
  get hasWorkers(): boolean {
    return this.pool.workers.some(({ isLate }) => !isLate);
  }

  has(index: number): boolean {
    return this.#running.has(index) || this.#finished.has(index);
  }

  /** Drops a chunk's task and gives it, if a worker had it. */
  cancel(index: number): ChunkTask | undefined {
    const assignment = this.#running.get(index) ?? this.#finished.get(index);
    this.#running.delete(index);
    this.#finished.delete(index);
    return assignment?.task;
  }

  markEdited(chunks: readonly ChunkCoord[], layout: Layout): void {
    for (const copy of this.#copies.values()) {
      for (const { x, z } of chunks) copy.markEdited(layout.indexOf(x, 0, z));
    }
  }

  /** Has each worker open the world again before its next job. */
  reopen(): void {
    this.#copies.clear();
  }

  /** Puts the unfinished tasks back in the queue: those of one worker, or by default all. */
  recall(from?: ChunkWorker): void {
    for (const { task, worker } of this.#running.values()) {
      if (from && worker !== from) continue;
      this.#running.delete(task.index);
      this.queue.add(task);
    }
  }

  /** Shows finished results, in the order of their arrival, and gives what that cost. */
  deliver(blocks: VoxelWorld, budget: number): number {
    for (const [request, result] of this.#toCache.splice(0)) warmCaches(blocks, request, result);
    let spent = 0;
    for (const { task, meshes } of this.#finished.values()) {
      if (spent >= budget) break;
      this.#finished.delete(task.index);
      this.shown.replace(task, meshes);
      if (meshes.length > 0) spent += COSTS.deliver;
    }
    return spent;
  }

  /** Gives the nearest tasks to the workers, in turn. */
  dispatch(blocks: VoxelWorld, eye: Vec3Like): void {
    for (const worker of this.pool.workers) if (worker.isLate) this.recall(worker);
    if (this.#finished.size >= MAX_UNDELIVERED) return;
    const workers = this.pool.workers.filter(({ isReady, isLate }) => isReady && !isLate);
    for (let load = 0; load < BATCHES_PER_WORKER; load++) {
      for (const [sector, worker] of workers.entries()) {
        if (this.queue.size === 0) return;
        if (worker.replyHandlers.length > load) continue;
        // Neighbouring columns share most of their generating and lighting, so each worker has a sector.
        const isInSector = (chunk: ChunkCoord) =>
          Math.floor(directionOf(chunk, eye) * workers.length) === sector;
        this.#sendBatch(worker, blocks, eye, isInSector);
      }
    }
  }

  dispose(): void {
    this.#running.clear();
    this.#finished.clear();
  }

  #sendBatch(
    worker: ChunkWorker,
    blocks: VoxelWorld,
    eye: Vec3Like,
    isPreferred: (chunk: ChunkCoord) => boolean,
  ): void {
    const { grid } = internalsOf("stream chunks", blocks);
    const copy = this.#copyOf(worker, blocks);
    const withLight = this.options.light === true;
    const batch: SentJob[] = [];
    while (batch.length < JOBS_PER_BATCH && this.queue.size > 0) {
      const { x, z } = this.queue.nearestWhere(eye, isPreferred).chunk;
      const assignments = this.#assignColumn(worker, grid.layout, x, z);
      const warm = warmRequestFor(blocks, x, z, eye, withLight);
      const job = {
        x,
        z,
        heights: assignments.map(({ task }) => task.chunk.y),
        updates: copy.updatesAround(grid, x, z, reachOf(withLight)),
        wantsColumn: warm.wantsColumn,
        wantsLight: warm.lightStamp !== undefined,
      };
      batch.push({ job, assignments, warm });
    }
    worker.run(
      batch.map(({ job }) => job),
      (results) => batch.forEach((sent, at) => this.#finish(sent, results[at])),
    );
  }

  #copyOf(worker: ChunkWorker, blocks: VoxelWorld): WorldCopy {
    if (!this.#copies.has(worker)) {
      worker.open(openRequestFor(blocks, this.options));
      this.#copies.set(worker, new WorldCopy());
    }
    return this.#copies.get(worker)!;
  }

  #assignColumn(worker: ChunkWorker, layout: Layout, x: number, z: number): Assignment[] {
    const assignments: Assignment[] = [];
    for (let y = layout.chunksY - 1; y >= 0; y--) {
      const task = this.queue.take(layout.indexOf(x, y, z));
      if (!task) continue;
      const assignment = { task, worker, meshes: [] };
      this.#running.set(task.index, assignment);
      assignments.push(assignment);
    }
    return assignments;
  }

  #finish({ assignments, warm }: SentJob, result: JobResult): void {
    if (result.column || result.light) this.#toCache.push([warm, result]);
    const meshes = unpackMeshes(result.meshes, this.options);
    assignments.forEach((assignment, at) => {
      const { index } = assignment.task;
      if (this.#running.get(index) !== assignment) return;
      assignment.meshes = meshes[at];
      this.#running.delete(index);
      this.#finished.set(index, assignment);
    });
  }
}

/** A number from 0 to 1 that grows with the angle of a chunk around the eye. */
function directionOf(chunk: ChunkCoord, eye: Vec3Like): number {
  const x = chunk.x + 0.5 - eye[0] / CHUNK_SIZE;
  const z = chunk.z + 0.5 - eye[2] / CHUNK_SIZE;
  const alongX = x / (Math.abs(x) + Math.abs(z) || 1);
  return (z >= 0 ? 1 - alongX : 3 + alongX) / 4;
}
