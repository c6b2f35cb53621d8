import type { Vec3Like } from "@basalt/core";
import { checkOptions, checkVector, refuse } from "@basalt/core/support";
import type { MeshOptions } from "../mesh/mesh_chunk.ts";
import { isExact, type VoxelWatchOptions } from "../world/voxel_watcher.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { type ChunkUpdate, ShownChunks } from "./shown_chunks.ts";
import { type ChunkWorkerOptions, WorkerPool } from "./workers/worker_pool.ts";
import { WorldStream } from "./world_stream.ts";

/** Options for {@linkcode ChunkStreamer}. */
export interface ChunkStreamerOptions {
  /**
   * How far from the eye chunks are meshed, in metres along the ground. By default all of a bounded
   * world is meshed, and 128 m of an endless one. For an endless world the limit is 1,024.
   */
  readonly viewDistance?: number;
  /** The options to pass to `meshChunk`. */
  readonly mesh?: MeshOptions;
  /** Workers that generate, light and mesh. By default the calling thread does. */
  readonly workers?: ChunkWorkerOptions;
}

const DEFAULT_ENDLESS_DISTANCE = 128;
const MAX_ENDLESS_DISTANCE = 1024;
const ACTION = "stream chunks";

/**
 * Decides which chunks need meshes as the eye moves and the world changes, and makes them a few at a
 * time, nearest first. It follows a game's blocks across a restore or a rewind.
 *
 * ```ts
 * import { ChunkStreamer, VoxelWorld } from "@basalt/voxel";
 * import { assert, assertEquals } from "@std/assert";
 *
 * const blocks = VoxelWorld.endless({ chunksY: 8, terrain: { seed: 7 } });
 * const streamer = new ChunkStreamer({ viewDistance: 8 });
 * const here = streamer.update(blocks, [0, 70, 0], Infinity);
 * assert(here.meshed.length > 0);
 *
 * const farAway = streamer.update(blocks, [5000, 70, 0], 8);
 * assertEquals(farAway.freed.length, here.meshed.length);
 * streamer.dispose();
 * ```
 */
export class ChunkStreamer {
  readonly #viewDistance: number | undefined;
  readonly #mesh: MeshOptions;
  readonly #pool: WorkerPool | undefined;
  readonly #shown = new ShownChunks();
  #stream: WorldStream | undefined;
  #isDisposed = false;

  /** The workers start in the first `update` that has a world. */
  constructor(options: ChunkStreamerOptions = {}) {
    checkOptions(ACTION, options, ["viewDistance", "mesh", "workers"]);
    const { viewDistance, mesh = {}, workers } = options;
    if (viewDistance !== undefined && !(typeof viewDistance === "number" && viewDistance > 0)) {
      refuse(ACTION, "viewDistance", "a number above 0", viewDistance);
    }
    checkOptions(ACTION, mesh, ["merge", "ambientOcclusion", "light", "local"]);
    for (const [name, value] of Object.entries(mesh)) {
      if (value !== undefined && typeof value !== "boolean") {
        refuse(ACTION, `mesh.${name}`, "true or false", value);
      }
    }
    const pool = workers === undefined ? undefined : new WorkerPool(ACTION, workers);
    this.#viewDistance = viewDistance;
    this.#mesh = { ...mesh };
    this.#pool = pool?.count ? pool : undefined;
  }

  /** How many chunks in view still wait for their meshes, here or in a worker, as of the last update. */
  get waiting(): number {
    return this.#stream?.waiting ?? 0;
  }

  /**
   * Does one frame's work. `budget` is about how many chunks it may mesh, and generating and lighting
   * count against that. With 0 it only notes what has changed. With `Infinity` it finishes the whole
   * view on this thread, without waiting for workers. With no world it frees every chunk.
   */
  update(
    blocks: VoxelWorld | undefined,
    eye: Vec3Like,
    budget: number,
    options?: VoxelWatchOptions,
  ): ChunkUpdate {
    if (this.#isDisposed) throw new Error(`Cannot ${ACTION}: the streamer has been disposed`);
    checkVector(ACTION, "eye", eye);
    if (!(typeof budget === "number" && budget >= 0)) refuse(ACTION, "budget", "0 or more", budget);
    const exact = options !== undefined && isExact(ACTION, options);

    if (blocks === undefined) this.#closeStream();
    else {
      const stream = this.#streamOf(blocks);
      stream.follow(blocks, eye, exact);
      stream.work(eye, budget);
    }
    return this.#shown.takeUpdate();
  }

  /** Terminates the workers, and stops following the world. The caller frees the meshes that it has. */
  dispose(): void {
    this.#isDisposed = true;
    this.#closeStream();
    this.#shown.takeUpdate();
    this.#pool?.stop();
  }

  #streamOf(blocks: VoxelWorld): WorldStream {
    const { grid } = internalsOf(ACTION, blocks);
    if (this.#stream?.canFollow(grid)) return this.#stream;

    const distance = this.#viewDistance ?? (blocks.isEndless ? DEFAULT_ENDLESS_DISTANCE : Infinity);
    if (blocks.isEndless && distance > MAX_ENDLESS_DISTANCE) {
      const rule = `at most ${MAX_ENDLESS_DISTANCE} for an endless world`;
      refuse(ACTION, "viewDistance", rule, distance);
    }
    this.#closeStream();
    this.#pool?.start();
    return this.#stream = new WorldStream(blocks, distance, this.#mesh, this.#shown, this.#pool);
  }

  #closeStream(): void {
    this.#stream?.dispose();
    this.#stream = undefined;
    this.#shown.freeAll();
  }
}
