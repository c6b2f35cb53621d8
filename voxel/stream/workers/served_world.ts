import { show } from "@basalt/core/support";
import { WHOLE_CHUNK } from "../../chunk/change_log.ts";
import type { Grid } from "../../chunk/grid.ts";
import { VoxelMaterials } from "../../material/materials.ts";
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import type { TerrainGenerator, TerrainOptions } from "../../terrain/generator.ts";
import { internalsOf, VoxelWorld } from "../../world/voxel_world.ts";
import { columnCacheOf } from "../prepare_column.ts";
import { remesh, type Remeshed } from "../remesh.ts";
import type { ColumnBlocks, JobReply, JobRequest, OpenRequest } from "./messages.ts";
import { packChunk, sampleTerrain, unpackChunk } from "./packed_chunk.ts";

/** A worker's copy of the world. It is up to date only around the column of the current job. */
export class ServedWorld {
  readonly #blocks: VoxelWorld;
  readonly #grid: Grid;
  readonly #options: MeshOptions;

  constructor(request: OpenRequest, generators: readonly TerrainGenerator[]) {
    const [chunksX, chunksY, chunksZ] = request.size;
    const materials = new VoxelMaterials(request.materials);
    this.#blocks = chunksX === Infinity
      ? VoxelWorld.endless({ chunksY, materials, terrain: findTerrain(request, generators) })
      : new VoxelWorld({ chunksX, chunksY, chunksZ, materials });
    this.#grid = internalsOf("serve chunks", this.#blocks).grid;
    this.#options = request.mesh;
    if (sampleTerrain(this.#grid) !== request.sample) {
      throw new Error(
        `its generator ${show(request.terrain?.generator)} makes different terrain from the ` +
          "main thread's. A generator must depend only on its seed, its options and the column",
      );
    }
  }

  /** Adds the reply's buffers to `transfer`. */
  run(job: JobRequest, transfer: ArrayBuffer[]): JobReply {
    const { x, z, heights, lightHashes } = job;
    for (const update of job.updates) this.#setColumn(update);
    const results = heights.map((y, at) =>
      remesh(this.#blocks, { x, y, z }, this.#options, lightHashes[at])
    );
    transfer.push(...buffersOf(results));
    const generated = job.wantsColumn ? columnCacheOf(this.#grid)!.get(x, z) : undefined;
    const column = generated?.map((chunk) => packChunk(chunk, transfer));
    return { kind: "basalt.done", results, column };
  }

  #setColumn({ x, z, chunks }: ColumnBlocks): void {
    const { layout, storage, blocks, editCounts, logs } = this.#grid;
    chunks.forEach((packed, y) => {
      const index = layout.indexOf(x, y, z);
      const before = storage.chunkOf(index);
      if (packed === undefined) {
        storage.revert(index);
        editCounts.delete(index);
      } else {
        storage.setChunk(index, unpackChunk(packed, blocks));
        // Only that it is edited matters here, since nothing edits it further.
        editCounts.set(index, 1);
      }
      if (storage.chunkOf(index) === before) return;
      for (const log of logs) log.add(index, WHOLE_CHUNK);
    });
    this.#grid.changes.clear();
  }
}

function findTerrain(
  { terrain }: OpenRequest,
  generators: readonly TerrainGenerator[],
): TerrainOptions | undefined {
  if (!terrain) return undefined;
  const { generator: name, version, seed, options } = terrain;
  const generator = generators.find((each) => each.name === name && each.version === version);
  if (generator) return { ...options, seed, generator };
  throw new Error(
    `it lacks version ${version} of the generator ${show(name)}. ` +
      "Add that to serveChunks({ generators }) in the worker's module",
  );
}

function buffersOf(results: readonly (Remeshed | undefined)[]): Set<ArrayBuffer> {
  const arrays = results.flatMap((result) => result?.meshes ?? []).flatMap(Object.values);
  return new Set(arrays.filter(ArrayBuffer.isView).map(({ buffer }) => buffer as ArrayBuffer));
}
