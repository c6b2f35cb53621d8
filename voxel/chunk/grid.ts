/**
 * A **grid** holds a world's chunks twice: as its generator left them, the **base**, and as they are.
 * The two share a chunk until it is edited, and again once it is edited back. So the edits are just
 * where the two differ.
 *
 * @module
 */
import type { VoxelMaterial, VoxelMaterials } from "../material/materials.ts";
import { type ChangeLog, type Extent, growExtent, WHOLE_CHUNK } from "./change_log.ts";
import { ChangeReader, type ChangeSource } from "./change_reader.ts";
import { type Chunk, CHUNK_SIZE, columnOf, uniformChunk, VOLUME } from "./chunk.ts";
import type { Layout } from "./layout.ts";

/** A convex set of voxels. */
export interface Region {
  /** Its bounds: the least x, y and z, and then the ends. */
  readonly bounds: Readonly<Extent>;
  /** Narrows `range`, a bottom and a top, to what it has of one column. A box needs none. */
  narrow?(x: number, z: number, range: [bottom: number, top: number]): void;
}

export class Grid implements ChangeSource {
  readonly chunks: Chunk[];
  /** What lies outside. */
  readonly air: Chunk;
  /** How many voxels differ from the base, for each chunk that has any. */
  readonly editCounts: Map<number, number> = new Map();
  readonly logs: ChangeLog[] = [];
  /** The world's own reader, which `drainChanges` drains, or else the game that holds the world. */
  readonly changes: ChangeReader;
  base: readonly Chunk[];
  readonly #range: [bottom: number, top: number] = [0, 0];

  constructor(
    readonly layout: Layout,
    readonly materials: VoxelMaterials,
    base?: readonly Chunk[],
  ) {
    this.air = uniformChunk(materials.all[0]);
    this.base = base ?? new Array<Chunk>(layout.count).fill(this.air);
    this.chunks = this.base.slice();
    this.changes = new ChangeReader(this);
  }

  chunkAt(x: number, y: number, z: number): Chunk {
    return this.layout.hasChunk(x, y, z) ? this.chunks[this.layout.indexOf(x, y, z)] : this.air;
  }

  /** Makes the chunks as they are the base. */
  commit(): void {
    for (const chunk of this.chunks) chunk.isShared = true;
    this.base = this.chunks.slice();
    this.editCounts.clear();
    this.changes.clear();
  }

  /** Sets the voxels of a region that lie in the world, and gives how many changed. */
  fill(region: Region, material: VoxelMaterial): number {
    const { layout } = this;
    const { bounds } = region;
    const minX = Math.max(0, bounds[0]);
    const minY = Math.max(0, bounds[1]);
    const minZ = Math.max(0, bounds[2]);
    const maxX = Math.min(layout.sizeX, bounds[3]);
    const maxY = Math.min(layout.sizeY, bounds[4]);
    const maxZ = Math.min(layout.sizeZ, bounds[5]);
    if (minX >= maxX || minY >= maxY || minZ >= maxZ) return 0;
    let changed = 0;
    for (let z = minZ & ~15; z < maxZ; z += CHUNK_SIZE) {
      for (let x = minX & ~15; x < maxX; x += CHUNK_SIZE) {
        for (let y = minY & ~15; y < maxY; y += CHUNK_SIZE) {
          const part: Extent = [
            Math.max(x, minX),
            Math.max(y, minY),
            Math.max(z, minZ),
            Math.min(x + CHUNK_SIZE, maxX),
            Math.min(y + CHUNK_SIZE, maxY),
            Math.min(z + CHUNK_SIZE, maxZ),
          ];
          const index = layout.indexOf(x >> 4, y >> 4, z >> 4);
          changed += this.#coversChunk(region, part)
            ? this.#fillChunk(index, material)
            : this.#fillPart(index, region, part, material);
        }
      }
    }
    return changed;
  }

  /** Sets part of one column, and gives how many voxels changed. Call `compact` on the chunk afterwards. */
  write(
    index: number,
    column: number,
    bottom: number,
    top: number,
    material: VoxelMaterial,
  ): number {
    let chunk = this.chunks[index];
    let changed = 0;
    let gained = 0;
    const base = this.base[index].data;
    const { data } = chunk;
    const { id } = material;
    for (let voxel = column << 4 | bottom, end = (column << 4) + top; voxel < end; voxel++) {
      if (data[voxel] === id) continue;
      changed++;
      gained += base[voxel] === id ? -1 : base[voxel] === data[voxel] ? 1 : 0;
    }
    if (changed === 0) return 0;
    if (chunk.isShared) chunk = this.chunks[index] = chunk.copy();
    chunk.write(column, bottom, top, material);
    this.editCounts.set(index, (this.editCounts.get(index) ?? 0) + gained);
    return changed;
  }

  /** Frees a chunk's own memory if a shared chunk has the same voxels. */
  compact(index: number): void {
    const chunk = this.chunks[index];
    if (this.editCounts.get(index) === 0) {
      this.editCounts.delete(index);
      this.chunks[index] = this.base[index];
    } else if (!chunk.isShared && chunk.isUniform()) {
      this.chunks[index] = uniformChunk(this.materials.all[chunk.data[0]]);
    }
  }

  /** Being convex, a region that has a chunk's four corner columns has all of it. */
  #coversChunk(region: Region, [minX, minY, minZ, maxX, maxY, maxZ]: Extent): boolean {
    if ((maxX - minX) * (maxY - minY) * (maxZ - minZ) < VOLUME) return false;
    const range: [number, number] = [minY, maxY];
    for (const x of [minX, maxX - 1]) {
      for (const z of [minZ, maxZ - 1]) region.narrow?.(x, z, range);
    }
    return range[1] - range[0] === CHUNK_SIZE;
  }

  #fillChunk(index: number, material: VoxelMaterial): number {
    const uniform = uniformChunk(material);
    const countOthers = (chunk: Chunk): number =>
      chunk === uniform
        ? 0
        : chunk.filledCount === 0
        ? VOLUME
        : chunk.countOthers(0, VOLUME, material.id);
    const changed = countOthers(this.chunks[index]);
    if (changed === 0) return 0;
    this.chunks[index] = uniform;
    this.editCounts.set(index, countOthers(this.base[index]));
    this.#finish(index, WHOLE_CHUNK);
    return changed;
  }

  #fillPart(index: number, region: Region, part: Extent, material: VoxelMaterial): number {
    const range = this.#range;
    const floor = part[1] & ~15;
    const edited: Extent = [CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE, 0, 0, 0];
    let changed = 0;
    for (let z = part[2]; z < part[5]; z++) {
      for (let x = part[0]; x < part[3]; x++) {
        range[0] = part[1];
        range[1] = part[4];
        region.narrow?.(x, z, range);
        const bottom = range[0] - floor | 0;
        const top = range[1] - floor | 0;
        const count = bottom < top ? this.write(index, columnOf(x, z), bottom, top, material) : 0;
        if (count === 0) continue;
        changed += count;
        growExtent(edited, 0, x & 15, (x & 15) + 1);
        growExtent(edited, 1, bottom, top);
        growExtent(edited, 2, z & 15, (z & 15) + 1);
      }
    }
    if (changed > 0) this.#finish(index, edited);
    return changed;
  }

  #finish(index: number, edited: Readonly<Extent>): void {
    this.compact(index);
    for (const log of this.logs) log.add(index, edited);
  }
}
