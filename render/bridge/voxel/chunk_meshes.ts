import type { Vec3 } from "@basalt/core";
import {
  type ChunkCoord,
  meshChunk,
  type MeshOptions,
  VoxelWatcher,
  type VoxelWatchOptions,
  type VoxelWorld,
} from "@basalt/voxel";
import { Group, Mesh } from "../three.ts";
import type { BlockMaterials } from "./block_materials.ts";
import { chunkGeometries } from "./chunk_geometry.ts";
import { ChunkQueue, keyOf } from "./chunk_queue.ts";

/** What a chunk with no faces takes of the budget. */
const EMPTY_COST = 1 / 32;

/** Keeps a mesh or a few for each chunk of a world. */
export class ChunkMeshes {
  readonly root: Group = Object.assign(new Group(), { name: "Voxels" });
  readonly queue: ChunkQueue = new ChunkQueue();
  readonly #meshes = new Map<number, Mesh[]>();
  readonly #watcher = new VoxelWatcher();
  #blocks: VoxelWorld | undefined;

  constructor(readonly materials: BlockMaterials, readonly options: MeshOptions) {}

  /** Queues the chunks that have changed. */
  follow(blocks: VoxelWorld | undefined, options?: VoxelWatchOptions): void {
    const last = this.#blocks;
    if (blocks && blocks.materials !== last?.materials) this.materials.check(blocks.materials);
    if (
      blocks?.sizeX !== last?.sizeX || blocks?.sizeY !== last?.sizeY ||
      blocks?.sizeZ !== last?.sizeZ
    ) this.#clear();
    this.#blocks = blocks;
    if (blocks) {
      for (const chunk of this.#watcher.changesIn(blocks, options).surfaces) this.queue.add(chunk);
    }
  }

  /** Meshes up to `budget` of them, the nearest first. */
  meshNearest(budget: number, eye: Readonly<Vec3>): void {
    for (let spent = 0; spent < budget && this.queue.size > 0;) {
      spent += this.#remesh(this.queue.takeNearest(eye)) ? 1 : EMPTY_COST;
    }
  }

  dispose(): void {
    this.#clear();
    this.materials.dispose();
  }

  /** Says whether it has any faces. */
  #remesh(chunk: ChunkCoord): boolean {
    const blocks = this.#blocks!;
    const key = keyOf(chunk);
    const faces = meshChunk(blocks, chunk, this.options);
    this.#free(key);
    if (faces.length === 0) return false;
    const geometries = chunkGeometries(faces, blocks.materials, this.materials.materialFor);
    const meshes = [...geometries].map(([material, geometry]) =>
      Object.assign(new Mesh(geometry, material), {
        name: `chunk ${chunk.x} ${chunk.y} ${chunk.z}`,
        matrixAutoUpdate: false,
        castShadow: !material.transparent,
        receiveShadow: true,
      })
    );
    this.#meshes.set(key, meshes);
    this.root.add(...meshes);
    return true;
  }

  #free(key: number): void {
    for (const mesh of this.#meshes.get(key) ?? []) {
      mesh.removeFromParent().dispose();
      mesh.geometry.dispose();
    }
    this.#meshes.delete(key);
  }

  #clear(): void {
    for (const key of this.#meshes.keys()) this.#free(key);
    this.queue.clear();
    this.#watcher.dispose();
  }
}
