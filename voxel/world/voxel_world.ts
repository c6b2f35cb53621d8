import { GameRandom, type Vec3Like } from "@basalt/core";
import { attempt, checkNonNegative, checkOptions, checkVector, refuse } from "@basalt/core/support";
import type { VoxelChanges } from "../chunk/change_log.ts";
import { CHUNK_SIZE, type ChunkCoord, columnOf, SOLID, voxelOf } from "../chunk/chunk.ts";
import { digestGrid } from "../chunk/digest.ts";
import { Grid } from "../chunk/grid.ts";
import { checkWholePoint, Layout } from "../chunk/layout.ts";
import { sphereRegion } from "../chunk/sphere.ts";
import { VoxelMaterials } from "../material/materials.ts";
import {
  applyEdits,
  openSave,
  type VoxelSave,
  type VoxelSaveOptions,
  writeSave,
} from "../save/voxel_save.ts";
import {
  isSameTerrain,
  resolveTerrain,
  type Terrain,
  type TerrainOptions,
  type VoxelCanvas,
  type VoxelGenerator,
} from "../terrain/generator.ts";
import { hills } from "../terrain/hills.ts";

/** Options for {@linkcode VoxelWorld}. It can have up to 65,536 chunks in all. */
export interface VoxelWorldOptions {
  /** Its width in chunks of 16 voxels, up to 256. */
  readonly chunksX: number;
  /** Its height in chunks, up to 64. */
  readonly chunksY: number;
  /** Its depth in chunks, up to 256. */
  readonly chunksZ: number;
  /** Without it, the world is empty. */
  readonly terrain?: TerrainOptions;
  /** By default, the built-in ones alone. */
  readonly materials?: VoxelMaterials;
}

/** What the rest of this package needs of a world. */
export interface WorldInternals {
  grid: Grid;
  terrain: Terrain | undefined;
  /** Whether it is a game's resource, whose changes that game drains. */
  isInGame: boolean;
}

/** Refuses anything but a world. It is set in the class, which alone can see its private field. */
export let internalsOf: (action: string, blocks: VoxelWorld) => WorldInternals;

const BUILT_IN_MATERIALS = new VoxelMaterials();

/**
 * A bounded world of blocks, with its corner at the origin. Voxel (x, y, z) fills a metre from there
 * along each axis, and outside is air.
 *
 * ```ts
 * import { Voxels, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 4, chunksY: 2, chunksZ: 4, terrain: { seed: 7 } });
 * blocks.edit(10, blocks.heightAt(10, 10), 10, Voxels.stone);
 * assertEquals(blocks.drainChanges().chunks, [{ x: 0, y: 0, z: 0 }]);
 * assertEquals(VoxelWorld.fromJson(blocks.toJson()).digest(), blocks.digest());
 * ```
 */
export class VoxelWorld implements VoxelCanvas {
  /** Its width in chunks. */
  readonly chunksX: number;
  /** Its height in chunks. */
  readonly chunksY: number;
  /** Its depth in chunks. */
  readonly chunksZ: number;
  /** Its width in voxels. */
  readonly sizeX: number;
  /** Its height in voxels. */
  readonly sizeY: number;
  /** Its depth in voxels. */
  readonly sizeZ: number;
  /** Its material table. */
  readonly materials: VoxelMaterials;
  readonly #internals: WorldInternals;

  static {
    internalsOf = (action, blocks) =>
      blocks instanceof VoxelWorld
        ? blocks.#internals
        : refuse(action, "the world", "a VoxelWorld", blocks);
  }

  /** Makes a world, and generates all its terrain. */
  constructor(options: VoxelWorldOptions) {
    const action = "make a voxel world";
    checkOptions(action, options, ["chunksX", "chunksY", "chunksZ", "terrain", "materials"]);
    const { chunksX, chunksY, chunksZ, terrain, materials = BUILT_IN_MATERIALS } = options;
    const layout = new Layout(action, chunksX, chunksY, chunksZ);
    checkMaterials(action, materials);
    if (terrain !== undefined && terrain?.seed === undefined) {
      refuse(action, "terrain", "{ seed, ... }", terrain);
    }
    this.chunksX = chunksX;
    this.chunksY = chunksY;
    this.chunksZ = chunksZ;
    this.sizeX = layout.sizeX;
    this.sizeY = layout.sizeY;
    this.sizeZ = layout.sizeZ;
    this.materials = materials;
    this.#internals = { grid: new Grid(layout, materials), terrain: undefined, isInGame: false };
    if (terrain) {
      generate(this, resolveTerrain(action, terrain.generator ?? hills, terrain.seed, terrain));
    }
  }

  /** Opens what `toJson` gave, as a new world with no changes to drain. */
  static fromJson(json: unknown, options: VoxelSaveOptions = {}): VoxelWorld {
    const action = "open the voxel save";
    checkOptions(action, options, ["materials", "generators"]);
    const { materials = BUILT_IN_MATERIALS, generators = [] } = options;
    checkMaterials(action, materials);
    return attempt(action, () => worldFromSave(json, materials, generators));
  }

  /** The id of a voxel's material. Outside is air. */
  get(x: number, y: number, z: number): number {
    checkWholePoint("get a voxel", x, y, z);
    const { layout, chunks } = this.#internals.grid;
    return layout.hasVoxel(x, y, z)
      ? chunks[layout.indexOf(x >> 4, y >> 4, z >> 4)].data[voxelOf(x, y, z)]
      : 0;
  }

  /** Whether a voxel's material is solid. */
  isSolid(x: number, y: number, z: number): boolean {
    checkWholePoint("get a voxel", x, y, z);
    const { layout, chunks } = this.#internals.grid;
    if (!layout.hasVoxel(x, y, z)) return false;
    const { data } = chunks[layout.indexOf(x >> 4, y >> 4, z >> 4)];
    return (data[SOLID + columnOf(x, z)] >> (y & 15) & 1) !== 0;
  }

  /** The height of the top of a column's highest solid block, or 0 if it has none. */
  heightAt(x: number, z: number): number {
    checkWholePoint("get a height", x, 0, z);
    const { grid } = this.#internals;
    for (let y = grid.layout.hasVoxel(x, 0, z) ? this.chunksY - 1 : -1; y >= 0; y--) {
      const solid = grid.chunkAt(x >> 4, y, z >> 4).data[SOLID + columnOf(x, z)];
      if (solid !== 0) return y * CHUNK_SIZE + 32 - Math.clz32(solid);
    }
    return 0;
  }

  /** Sets a voxel to a material, by id or name. False if it was that already, or is outside. */
  edit(x: number, y: number, z: number, material: number | string): boolean {
    checkWholePoint("edit a voxel", x, y, z);
    return this.#internals.grid.fill(
      { bounds: [x, y, z, x + 1, y + 1, z + 1] },
      this.materials.get(material),
    ) > 0;
  }

  /** Sets the voxels from `min` up to but not including `max`, and gives how many changed. */
  fillBox(min: Vec3Like, max: Vec3Like, material: number | string): number {
    const action = "fill a box";
    checkVector(action, "min", min);
    checkVector(action, "max", max);
    checkWholePoint(action, min[0], min[1], min[2]);
    checkWholePoint(action, max[0], max[1], max[2]);
    for (let axis = 0; axis < 3; axis++) {
      if (max[axis] < min[axis]) {
        refuse(action, `max[${axis}]`, `at least min's ${min[axis]}`, max[axis]);
      }
    }
    return this.#internals.grid.fill(
      { bounds: [min[0], min[1], min[2], max[0], max[1], max[2]] },
      this.materials.get(material),
    );
  }

  /** Sets the voxels whose centres lie in a sphere, and gives how many changed. */
  fillSphere(center: Vec3Like, radius: number, material: number | string): number {
    checkVector("fill a sphere", "center", center);
    checkNonNegative("fill a sphere", "radius", radius);
    return this.#internals.grid.fill(sphereRegion(center, radius), this.materials.get(material));
  }

  /** Every chunk, by z, then x, then y. */
  chunks(): ChunkCoord[] {
    const { layout, chunks } = this.#internals.grid;
    return chunks.map((_, index) => layout.coordOf(index));
  }

  /** Gives what was edited since the last call, and forgets it. Generating or opening a world is no edit. */
  drainChanges(): VoxelChanges {
    if (!this.#internals.isInGame) return this.#internals.grid.changes.drain();
    throw new Error(
      "Cannot drain the changes of a game's world: the game does. Read its VoxelsChanged events",
    );
  }

  /** The chunks that were edited since the changes were last drained. It drains nothing. */
  changedChunks(): ChunkCoord[] {
    const { changes, layout } = this.#internals.grid;
    return changes.sorted().map(([index]) => layout.coordOf(index));
  }

  /** Sixteen hex digits over the size and every voxel's material name, however they came to be. */
  digest(): string {
    return digestGrid(this.#internals.grid);
  }

  /** The terrain's seed and the edits, as plain JSON. */
  toJson(): VoxelSave {
    return writeSave(this.#internals.grid, this.#internals.terrain);
  }
}

function checkMaterials(action: string, materials: VoxelMaterials): void {
  if (!(materials instanceof VoxelMaterials)) {
    refuse(action, "materials", "a new VoxelMaterials([...])", materials);
  }
}

function generate(blocks: VoxelWorld, terrain: Terrain): void {
  const internals = internalsOf("generate", blocks);
  const { generator, seed, options } = terrain;
  if (generator.name === hills.name && generator !== hills) {
    throw new Error(
      'Cannot generate terrain: the name "hills" is taken. Give the generator its own, for saves to go by',
    );
  }
  if (generator.generate(blocks, new GameRandom(seed), options) as unknown instanceof Promise) {
    throw new TypeError(
      `Cannot generate terrain: the generator ${generator.name} is async. Load what it needs first`,
    );
  }
  internals.grid.commit();
  internals.terrain = terrain;
}

/** If `similar` has the same terrain, its generated chunks are reused, and nothing is generated again. */
export function worldFromSave(
  json: unknown,
  materials: VoxelMaterials,
  generators: readonly VoxelGenerator[],
  similar?: VoxelWorld,
): VoxelWorld {
  const save = openSave(json, materials, generators);
  const { layout, terrain } = save;
  const blocks = new VoxelWorld({
    chunksX: layout.chunksX,
    chunksY: layout.chunksY,
    chunksZ: layout.chunksZ,
    materials,
  });
  const internals = internalsOf("open", blocks);
  const known = similar && internalsOf("open", similar);
  if (
    known?.grid.materials === materials && known.grid.layout.equals(layout) &&
    isSameTerrain(known.terrain, terrain)
  ) {
    internals.grid = new Grid(layout, materials, known.grid.base);
    internals.terrain = terrain;
  } else if (terrain) generate(blocks, terrain);
  applyEdits(internals.grid, save);
  return blocks;
}
