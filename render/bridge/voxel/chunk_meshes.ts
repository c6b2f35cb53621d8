import type { Vec3 } from "@basalt/core";
import {
  CHUNK_SIZE,
  type ChunkCoord,
  ChunkStreamer,
  type ChunkStreamerOptions,
  type MeshedChunk,
  type VoxelMaterials,
  type VoxelWatchOptions,
  type VoxelWorld,
} from "@basalt/voxel";
import { setBoundsFixed } from "../bounds/update_bounds.ts";
import { Group, Mesh, Sphere, Vector3 } from "../three.ts";
import type { BlockMaterials } from "./block_materials.ts";
import { chunkGeometries, ignoresSceneLights } from "./chunk_geometry.ts";

/** Holds any mesh in a chunk's own coordinates. */
const CHUNK_SPHERE = new Sphere(
  new Vector3().setScalar(CHUNK_SIZE / 2),
  Math.sqrt(3) * CHUNK_SIZE / 2,
);

/** The default of a `ChunkStreamer`. */
const ENDLESS_VIEW_DISTANCE = 128;

function columnKeyOf(x: number, z: number): number {
  return x * 2 ** 24 + z;
}

/** Keeps a mesh or a few for each chunk that a `ChunkStreamer` has in view. */
export class ChunkMeshes {
  readonly root: Group = Object.assign(new Group(), { name: "Voxels" });
  /** By chunk column, and then by the chunk's y. */
  readonly #columns = new Map<number, Map<number, Mesh[]>>();
  #streamer: ChunkStreamer | undefined;
  #table: VoxelMaterials | undefined;
  /** If so, vertices are measured from their chunk's corner. A bounded world's are in world space. */
  #isEndless = false;

  constructor(readonly materials: BlockMaterials, readonly options: ChunkStreamerOptions) {}

  get waiting(): number {
    return this.#streamer?.waiting ?? 0;
  }

  /** Whether the meshes come and go with the camera, or come from workers. */
  get isStreaming(): boolean {
    const { viewDistance, workers } = this.options;
    return this.#isEndless || viewDistance !== undefined || workers !== undefined;
  }

  /** How far from the eye blocks are drawn, in metres along the ground. */
  get viewDistance(): number {
    return this.options.viewDistance ?? (this.#isEndless ? ENDLESS_VIEW_DISTANCE : Infinity);
  }

  /** Whether any blocks are drawn above or below a point. */
  hasMeshesAt(x: number, z: number): boolean {
    return this.#columns.has(columnKeyOf(Math.floor(x / CHUNK_SIZE), Math.floor(z / CHUNK_SIZE)));
  }

  /** Follows the world's changes and the eye, and meshes about `budget` chunks. */
  update(
    blocks: VoxelWorld | undefined,
    eye: Readonly<Vec3>,
    budget: number,
    options?: VoxelWatchOptions,
  ): void {
    if (blocks) this.#prepareFor(blocks);
    if (!this.#streamer) return;
    const { freed, meshed } = this.#streamer.update(blocks, eye, budget, options);
    for (const chunk of freed) this.#free(chunk);
    for (const each of meshed) this.#add(each);
  }

  dispose(): void {
    this.#clear();
    this.materials.dispose();
  }

  #prepareFor({ materials, isEndless }: VoxelWorld): void {
    if (materials !== this.#table) this.materials.check(materials);
    this.#table = materials;
    if (this.#streamer && isEndless === this.#isEndless) return;
    this.#clear();
    const { options } = this;
    this.#isEndless = isEndless;
    this.#streamer = new ChunkStreamer({ ...options, mesh: { ...options.mesh, local: isEndless } });
    setBoundsFixed(this.root, isEndless);
  }

  #add({ chunk: { x, y, z }, meshes: faces }: MeshedChunk): void {
    const geometries = chunkGeometries(faces, this.#table!, this.materials.materialFor);
    const meshes: Mesh[] = [];
    for (const [material, geometry] of geometries) {
      const mesh = new Mesh(geometry, material);
      mesh.name = `chunk ${x} ${y} ${z}`;
      mesh.matrixAutoUpdate = false;
      mesh.receiveShadow = !ignoresSceneLights(material);
      mesh.castShadow = mesh.receiveShadow && !material.transparent;
      if (this.#isEndless) {
        mesh.matrix.setPosition(mesh.position.set(x, y, z).multiplyScalar(CHUNK_SIZE));
        mesh.matrixWorldNeedsUpdate = true;
        geometry.boundingSphere = CHUNK_SPHERE.clone();
      }
      meshes.push(mesh);
      this.root.add(mesh);
    }
    const key = columnKeyOf(x, z);
    if (!this.#columns.has(key)) this.#columns.set(key, new Map());
    this.#columns.get(key)!.set(y, meshes);
  }

  #free({ x, y, z }: ChunkCoord): void {
    const key = columnKeyOf(x, z);
    const column = this.#columns.get(key);
    column?.get(y)?.forEach(disposeMesh);
    column?.delete(y);
    if (column?.size === 0) this.#columns.delete(key);
  }

  #clear(): void {
    this.#streamer?.dispose();
    this.#streamer = undefined;
    for (const column of this.#columns.values()) {
      for (const meshes of column.values()) meshes.forEach(disposeMesh);
    }
    this.#columns.clear();
  }
}

function disposeMesh(mesh: Mesh): void {
  mesh.removeFromParent().dispose();
  mesh.geometry.dispose();
}
