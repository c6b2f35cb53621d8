/**
 * A **column generator** makes terrain one chunk column at a time, from nothing but the seed, its
 * options and the column's place. So an endless world can generate its columns in any order, on any
 * thread, and as often as it likes.
 *
 * @module
 */
import { refuse } from "@basalt/core/support";
import { type Chunk, CHUNK_SIZE, chunkOfCodes, columnOf, VOLUME, voxelOf } from "../chunk/chunk.ts";
import { checkWholePoint } from "../chunk/layout.ts";
import type { BlockOptions, BlockTable } from "../material/blocks.ts";
import type { VoxelMaterialOptions } from "../material/material.ts";
import { blockTableOf, type VoxelMaterials } from "../material/materials.ts";

/** A generator's options, which saves hold as JSON. */
export type GeneratorOptions = Readonly<Record<string, number | string | boolean>>;

/**
 * The 16 x 16 metres that a generator is filling, from the bottom of the world to its top. It takes
 * world coordinates and drops what lies outside, so each column can draw the whole of a nearby tree.
 */
export interface ColumnCanvas {
  /** Its least x. */
  readonly minX: number;
  /** Its least z. */
  readonly minZ: number;
  /** The height of the world, in voxels. */
  readonly sizeY: number;
  /** The world's material table. */
  readonly materials: VoxelMaterials;
  /** The id of a voxel's material so far. Outside the column is air. */
  get(x: number, y: number, z: number): number;
  /** Sets a voxel to a material, by id or name. */
  set(x: number, y: number, z: number, material: number | string, options?: BlockOptions): void;
  /** Sets the voxels of one x and z, from `bottom` up to but not including `top`. */
  fill(x: number, z: number, bottom: number, top: number, material: number | string): void;
}

/** A named, versioned way to make terrain that has no edges. Bounded worlds accept one too. */
export interface ColumnGenerator<Options extends GeneratorOptions = GeneratorOptions> {
  /** What saves call it. */
  readonly name: string;
  /** Raise it whenever its output changes, and keep the old generator for old saves. */
  readonly version: number;
  /** Each of its options, with its default. */
  readonly defaults?: Options;
  /** The materials that it uses. A world's table gains those that it lacks, and the options that a game left out. */
  readonly materials?: readonly VoxelMaterialOptions[];
  /** Fills an empty column. It must depend only on its arguments, and check options, which may be from a file. */
  generateColumn(column: ColumnCanvas, seed: number | string, options: Options): void;
}

/** A column generator with all that it needs. */
export interface ColumnRecipe {
  readonly generator: ColumnGenerator;
  readonly seed: number | string;
  readonly options: GeneratorOptions;
}

/** The chunks of the column at a place in chunks. They are shared, so nothing may write to them. */
export function generateColumn(
  { generator, seed, options }: ColumnRecipe,
  materials: VoxelMaterials,
  chunksY: number,
  x: number,
  z: number,
): Chunk[] {
  const canvas = new Canvas(x * CHUNK_SIZE, z * CHUNK_SIZE, chunksY * CHUNK_SIZE, materials);
  if (generator.generateColumn(canvas, seed, options) as unknown instanceof Promise) {
    throw new TypeError(
      `Cannot generate terrain: the generator ${generator.name} is async. Load what it needs first`,
    );
  }
  return canvas.toChunks();
}

const ACTION = "generate a column";

class Canvas implements ColumnCanvas {
  /** The voxels of each chunk in turn. */
  readonly #codes: Uint16Array;
  readonly #blocks: BlockTable;

  constructor(
    readonly minX: number,
    readonly minZ: number,
    readonly sizeY: number,
    readonly materials: VoxelMaterials,
  ) {
    this.#codes = new Uint16Array(sizeY / CHUNK_SIZE * VOLUME);
    this.#blocks = blockTableOf(materials);
  }

  get(x: number, y: number, z: number): number {
    checkWholePoint(ACTION, x, y, z);
    if (!this.#contains(x, z) || y < 0 || y >= this.sizeY) return 0;
    return this.#blocks.materialIds[this.#codes[(y >> 4) * VOLUME + voxelOf(x, y, z)]];
  }

  set(x: number, y: number, z: number, material: number | string, options?: BlockOptions): void {
    checkWholePoint(ACTION, x, y, z);
    const { code } = this.#blocks.find(ACTION, this.materials.get(material), options);
    if (!this.#contains(x, z) || y < 0 || y >= this.sizeY) return;
    this.#codes[(y >> 4) * VOLUME + voxelOf(x, y, z)] = code;
  }

  fill(x: number, z: number, bottom: number, top: number, material: number | string): void {
    checkWholePoint(ACTION, x, 0, z);
    if (!Number.isInteger(bottom)) refuse(ACTION, "bottom", "a whole number", bottom);
    if (!Number.isInteger(top)) refuse(ACTION, "top", "a whole number", top);
    const { id } = this.materials.get(material);
    if (!this.#contains(x, z)) return;
    const codes = this.#codes;
    const first = columnOf(x, z) << 4;
    const end = Math.min(top, this.sizeY);
    for (let y = Math.max(bottom, 0); y < end; y++) {
      codes[(y >> 4) * VOLUME + first + (y & 15)] = id;
    }
  }

  toChunks(): Chunk[] {
    return Array.from(
      { length: this.sizeY / CHUNK_SIZE },
      (_, y) => chunkOfCodes(this.#codes.subarray(y * VOLUME, (y + 1) * VOLUME), this.#blocks),
    );
  }

  #contains(x: number, z: number): boolean {
    const { minX, minZ } = this;
    return x >= minX && x < minX + CHUNK_SIZE && z >= minZ && z < minZ + CHUNK_SIZE;
  }
}
