/**
 * A **grid** edits the chunks of a storage, and logs its edits. A chunk that is edited back to what
 * was generated is shared with the base again. So the edits are just where the two differ.
 *
 * @module
 */
import type { BlockTable, CodedBlock } from "../material/blocks.ts";
import { blockTableOf, type VoxelMaterials } from "../material/materials.ts";
import { type EditListener, type Extent, growExtent, WHOLE_CHUNK } from "./change_log.ts";
import { ChangeReader, type ChangeSource } from "./change_reader.ts";
import { type Chunk, CHUNK_SIZE, columnOf, uniformChunk, VOLUME, voxelOf } from "./chunk.ts";
import type { Layout } from "./layout.ts";
import { BoundedStorage, type ChunkStorage } from "./storage.ts";

/** How many chunks of an endless world may differ from its terrain. Each takes up to 20 kB. */
export const MAX_EDITED_CHUNKS = 262_144;
/** How many chunks of an endless world one call may fill. Each may have to be generated. */
const MAX_FILLED_CHUNKS = 65_536;

/** A convex set of voxels. */
export interface Region {
  /** Its bounds: the least x, y and z, and then the ends. */
  readonly bounds: Readonly<Extent>;
  /** Narrows `range`, a bottom and a top, to what it has of one column. A box needs none. */
  narrow?(x: number, z: number, range: [bottom: number, top: number]): void;
}

/** Sees blocks before they are replaced, which a change log cannot. */
export interface WriteListener {
  /** A chunk's voxels from `start` up to `end` are about to get a code. */
  beforeWrite(index: number, chunk: Chunk, start: number, end: number, code: number): void;
  /** Whoever sets a whole chunk in the storage must call this. */
  beforeReplace(index: number, chunk: Chunk, replacement: Chunk): void;
}

export class Grid implements ChangeSource {
  readonly blocks: BlockTable;
  /** What lies outside. */
  readonly air: Chunk;
  /** How many voxels differ from the base, for each chunk that has any. */
  readonly editCounts: Map<number, number> = new Map();
  readonly logs: EditListener[] = [];
  /** The world's own reader, which `drainChanges` drains, or else the game that holds the world. */
  readonly changes: ChangeReader;
  /** The light cache, once the light has been read. */
  writeListener: WriteListener | undefined = undefined;
  readonly #range: [bottom: number, top: number] = [0, 0];

  constructor(
    readonly layout: Layout,
    readonly materials: VoxelMaterials,
    public storage: ChunkStorage,
  ) {
    this.blocks = blockTableOf(materials);
    this.air = uniformChunk(this.blocks.byCode[0]);
    this.changes = new ChangeReader(this);
  }

  chunkAt(x: number, y: number, z: number): Chunk {
    return this.layout.hasChunk(x, y, z) ? this.storage.chunkAt(x, y, z) : this.air;
  }

  /** The code of the block in a voxel. Outside is air. */
  codeAt(x: number, y: number, z: number): number {
    if (!this.layout.hasVoxel(x, y, z)) return 0;
    return this.storage.chunkAt(x >> 4, y >> 4, z >> 4).data[voxelOf(x, y, z)];
  }

  /** Makes a bounded world's chunks, as they are, its base. */
  commit(): void {
    const { chunks } = this.storage as BoundedStorage;
    for (const chunk of chunks) chunk.isShared = true;
    this.storage = new BoundedStorage(this.layout, chunks);
    this.editCounts.clear();
    this.changes.clear();
  }

  /** Sets the voxels of a region that lie in the world, and gives how many changed. */
  fill(region: Region, block: CodedBlock): number {
    const { layout } = this;
    const { bounds } = region;
    const minX = Math.max(layout.firstVoxel, bounds[0]);
    const minY = Math.max(0, bounds[1]);
    const minZ = Math.max(layout.firstVoxel, bounds[2]);
    const maxX = Math.min(layout.endX, bounds[3]);
    const maxY = Math.min(layout.endY, bounds[4]);
    const maxZ = Math.min(layout.endZ, bounds[5]);
    if (minX >= maxX || minY >= maxY || minZ >= maxZ) return 0;
    if (layout.isEndless) this.#checkRoom([minX, minY, minZ, maxX, maxY, maxZ]);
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
            ? this.#fillChunk(index, block)
            : this.#fillPart(index, region, part, block);
        }
      }
    }
    return changed;
  }

  /** Sets part of one column, and gives how many voxels changed. Call `compact` on the chunk afterwards. */
  write(index: number, column: number, bottom: number, top: number, block: CodedBlock): number {
    const { storage } = this;
    let chunk = storage.chunkOf(index);
    let changed = 0;
    let gained = 0;
    const base = storage.baseOf(index).data;
    const { data } = chunk;
    const { code } = block;
    for (let voxel = column << 4 | bottom, end = (column << 4) + top; voxel < end; voxel++) {
      if (data[voxel] === code) continue;
      changed++;
      gained += base[voxel] === code ? -1 : base[voxel] === data[voxel] ? 1 : 0;
    }
    if (changed === 0) return 0;
    this.writeListener?.beforeWrite(index, chunk, column << 4 | bottom, (column << 4) + top, code);
    if (chunk.isShared) storage.setChunk(index, chunk = chunk.copy());
    chunk.write(column, bottom, top, block);
    this.editCounts.set(index, (this.editCounts.get(index) ?? 0) + gained);
    return changed;
  }

  /** Puts a shared chunk in the place of one. The caller tells the logs. */
  replace(index: number, chunk: Chunk): void {
    const { storage } = this;
    const base = storage.baseOf(index).data;
    let count = 0;
    for (let voxel = 0; voxel < VOLUME; voxel++) if (chunk.data[voxel] !== base[voxel]) count++;
    this.writeListener?.beforeReplace(index, storage.chunkOf(index), chunk);
    storage.setChunk(index, chunk);
    this.editCounts.set(index, count);
    this.compact(index);
  }

  /** Frees a chunk's own memory if a shared chunk has the same voxels. */
  compact(index: number): void {
    const { storage } = this;
    if (!this.editCounts.get(index)) {
      this.editCounts.delete(index);
      return storage.revert(index);
    }
    const chunk = storage.chunkOf(index);
    if (chunk.isShared || !chunk.isUniform()) return;
    storage.setChunk(index, uniformChunk(this.blocks.byCode[chunk.data[0]]));
  }

  /** Refuses to fill what would take an endless world past its limits. */
  #checkRoom(bounds: Readonly<Extent>): void {
    const chunksAlong = (axis: number) => (bounds[3 + axis] - 1 >> 4) - (bounds[axis] >> 4) + 1;
    const count = chunksAlong(0) * chunksAlong(1) * chunksAlong(2);
    if (count > MAX_FILLED_CHUNKS) {
      throw new RangeError(
        `Cannot fill ${count} chunks at once: the limit in an endless world is ${MAX_FILLED_CHUNKS}`,
      );
    }
    const isInEditedChunk = count === 1 &&
      this.editCounts.has(this.layout.indexOf(bounds[0] >> 4, bounds[1] >> 4, bounds[2] >> 4));
    if (!isInEditedChunk && this.editCounts.size + count > MAX_EDITED_CHUNKS) {
      throw new RangeError(
        `Cannot edit the world: it would have more than ${MAX_EDITED_CHUNKS} edited chunks`,
      );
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

  #fillChunk(index: number, block: CodedBlock): number {
    const uniform = uniformChunk(block);
    const countOthers = (chunk: Chunk): number =>
      chunk === uniform
        ? 0
        : chunk.filledCount === 0
        ? VOLUME
        : chunk.countOthers(0, VOLUME, block.code);
    const changed = countOthers(this.storage.chunkOf(index));
    if (changed === 0) return 0;
    this.writeListener?.beforeReplace(index, this.storage.chunkOf(index), uniform);
    this.storage.setChunk(index, uniform);
    this.editCounts.set(index, countOthers(this.storage.baseOf(index)));
    this.#finish(index, WHOLE_CHUNK);
    return changed;
  }

  #fillPart(index: number, region: Region, part: Extent, block: CodedBlock): number {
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
        const count = bottom < top ? this.write(index, columnOf(x, z), bottom, top, block) : 0;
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
