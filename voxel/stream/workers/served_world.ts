import { show } from "@basalt/core/support";
import type { Grid } from "../../chunk/grid.ts";
import { lightOf } from "../../light/world_light.ts";
import { VoxelMaterials } from "../../material/materials.ts";
import { meshChunk, type MeshOptions } from "../../mesh/mesh_chunk.ts";
import type { TerrainGenerator, TerrainOptions } from "../../terrain/generator.ts";
import { internalsOf, VoxelWorld } from "../../world/voxel_world.ts";
import { columnCacheOf } from "../costs.ts";
import type { ColumnBlocks, Job, JobResult, OpenRequest } from "./messages.ts";
import { packBlocks, packLight, unpackBlocks } from "./packed_column.ts";
import { packMeshes } from "./packed_meshes.ts";
import { sampleTerrain } from "./world_copy.ts";

/** A worker's copy of the world. It is up to date only around the column of the current job. */
export class ServedWorld {
  readonly #blocks: VoxelWorld;
  readonly #grid: Grid;
  readonly #options: MeshOptions;

  constructor(request: OpenRequest, generators: readonly TerrainGenerator[]) {
    const [chunksX, chunksY, chunksZ] = request.size;
    const { cachedColumns } = request;
    const terrain = findTerrain(request, generators);
    const materials = new VoxelMaterials(request.materials);
    this.#blocks = chunksX === Infinity
      ? VoxelWorld.endless({ chunksY, materials, terrain, cachedColumns })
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

  run(job: Job): JobResult {
    const { x, z } = job;
    for (const update of job.updates) this.#setColumn(update);
    const meshes = job.heights.map((y) => meshChunk(this.#blocks, { x, y, z }, this.#options));
    const column = job.wantsColumn ? columnCacheOf(this.#grid)!.get(x, z) : undefined;
    const light = job.wantsLight ? lightOf(this.#blocks).columnLight(x, z) : undefined;
    return {
      meshes: packMeshes(meshes),
      column: column && packBlocks(column),
      light: light && packLight(light),
    };
  }

  #setColumn({ x, z, chunks }: ColumnBlocks): void {
    const { layout, storage, blocks, editCounts, writeListener } = this.#grid;
    unpackBlocks(chunks, blocks).forEach((edited, y) => {
      const index = layout.indexOf(x, y, z);
      if (!edited && !editCounts.has(index)) return;
      const chunk = edited ?? storage.baseOf(index);
      writeListener?.beforeReplace(index, storage.chunkOf(index), chunk);
      if (!edited) {
        storage.revert(index);
        editCounts.delete(index);
      } else {
        storage.setChunk(index, chunk);
        // Only that it is edited matters here, since nothing edits it further.
        editCounts.set(index, 1);
      }
    });
  }
}

function findTerrain(
  { terrain }: OpenRequest,
  generators: readonly TerrainGenerator[],
): TerrainOptions<TerrainGenerator> | undefined {
  if (!terrain) return undefined;
  const { generator: name, version, seed, options } = terrain;
  const generator = generators.find((each) => each.name === name && each.version === version);
  if (generator) return { ...options, seed, generator };
  throw new Error(
    `it lacks version ${version} of the generator ${show(name)}. ` +
      "Add that to serveChunks({ generators }) in the worker's module",
  );
}
