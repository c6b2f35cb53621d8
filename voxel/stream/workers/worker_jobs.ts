import type { Vec3Like } from "@basalt/core";
import { CHUNK_SIZE, type ChunkCoord } from "../../chunk/chunk.ts";
import type { ColumnCache } from "../../chunk/column_cache.ts";
import type { Layout } from "../../chunk/layout.ts";
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import { internalsOf, type VoxelWorld } from "../../world/voxel_world.ts";
import type { ChunkQueue, ChunkTask } from "../chunk_queue.ts";
import { COSTS } from "../costs.ts";
import { columnCacheOf, reachOf } from "../prepare_column.ts";
import type { Remeshed } from "../remesh.ts";
import type { ShownChunks } from "../shown_chunks.ts";
import { gapTo } from "../view_columns.ts";
import type { JobRequest } from "./messages.ts";
import { unpackChunk } from "./packed_chunk.ts";
import type { ChunkWorker, WorkerPool } from "./worker_pool.ts";
import { openRequestFor, WorldCopy } from "./world_copy.ts";

/** Jobs are sent only during an update, so each worker needs enough to last for a frame or two. */
const JOBS_PER_WORKER = 12;
/** No more jobs are sent while this many chunks' results wait for the budget. */
const MAX_UNDELIVERED = 256;

interface Assignment {
  readonly task: ChunkTask;
  readonly worker: ChunkWorker;
  result: Remeshed | undefined;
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
  deliver(budget: number): number {
    let spent = 0;
    for (const { task, result } of this.#finished.values()) {
      if (spent >= budget) break;
      this.#finished.delete(task.index);
      if (result) this.shown.replace(task, result);
      if (result?.meshes.length) spent += COSTS.deliver;
    }
    return spent;
  }

  /** Gives the nearest tasks to the workers, in turn. */
  dispatch(blocks: VoxelWorld, eye: Vec3Like): void {
    for (const worker of this.pool.workers) if (worker.isLate) this.recall(worker);
    if (this.#finished.size >= MAX_UNDELIVERED) return;
    const workers = this.pool.workers.filter(({ isReady, isLate }) => isReady && !isLate);
    for (let load = 0; load < JOBS_PER_WORKER; load++) {
      for (const [sector, worker] of workers.entries()) {
        if (this.queue.size === 0) return;
        if (worker.replyHandlers.length > load) continue;
        // Neighbouring columns share most of their generating and lighting, so each worker has a sector.
        const { chunk } = this.queue.nearestWhere(
          eye,
          (chunk) => Math.floor(directionOf(chunk, eye) * workers.length) === sector,
        );
        this.#send(worker, blocks, chunk, eye);
      }
    }
  }

  dispose(): void {
    this.#running.clear();
    this.#finished.clear();
  }

  #send(worker: ChunkWorker, blocks: VoxelWorld, { x, z }: ChunkCoord, eye: Vec3Like): void {
    const { grid } = internalsOf("stream chunks", blocks);
    const copy = this.#copyOf(worker, blocks);
    const assignments = this.#assignColumn(worker, grid.layout, x, z);
    const cache = columnCacheOf(grid);
    const transfer: ArrayBuffer[] = [];
    const request: JobRequest = {
      kind: "basalt.job",
      x,
      z,
      heights: assignments.map(({ task }) => task.chunk.y),
      lightHashes: assignments.map(({ task }) => this.shown.lightHashOf(task.index)),
      updates: copy.updatesAround(grid, x, z, reachOf(this.options.light), transfer),
      wantsColumn: cache !== undefined && isWorthCaching(cache, x, z, eye),
    };
    worker.run(request, transfer, ({ results, column }) => {
      if (column && !cache!.has(x, z)) {
        cache!.put(x, z, column.map((packed) => unpackChunk(packed, grid.blocks)));
      }
      assignments.forEach((assignment, at) => this.#finish(assignment, results[at]));
    });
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
      const assignment = { task, worker, result: undefined };
      this.#running.set(task.index, assignment);
      assignments.push(assignment);
    }
    return assignments;
  }

  #finish(assignment: Assignment, result: Remeshed | undefined): void {
    const { index } = assignment.task;
    if (this.#running.get(index) !== assignment) return;
    assignment.result = result;
    this.#running.delete(index);
    this.#finished.set(index, assignment);
  }
}

/** A number from 0 to 1 that grows with the angle of a chunk around the eye. */
function directionOf(chunk: ChunkCoord, eye: Vec3Like): number {
  const x = chunk.x + 0.5 - eye[0] / CHUNK_SIZE;
  const z = chunk.z + 0.5 - eye[2] / CHUNK_SIZE;
  const alongX = x / (Math.abs(x) + Math.abs(z) || 1);
  return (z >= 0 ? 1 - alongX : 3 + alongX) / 4;
}

/** Whether every column this near the eye fits in half of the cache, which leaves the rest to the rules. */
function isWorthCaching(cache: ColumnCache, x: number, z: number, eye: Vec3Like): boolean {
  const squaredDistance = (gapTo(x, eye[0]) ** 2 + gapTo(z, eye[2]) ** 2) / CHUNK_SIZE ** 2;
  return !cache.has(x, z) && Math.PI * squaredDistance < cache.capacity / 2;
}
