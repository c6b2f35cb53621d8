import { GameRandom, type Vec3Like } from "@basalt/core";
import {
  attempt,
  checkNonNegative,
  checkOptions,
  checkVector,
  checkWhole,
  refuse,
} from "@basalt/core/support";
import type { VoxelChanges } from "../chunk/change_log.ts";
import { CHUNK_SIZE, type ChunkCoord, columnOf, SOLID, voxelOf } from "../chunk/chunk.ts";
import { digestGrid } from "../chunk/digest.ts";
import { Grid, type Region } from "../chunk/grid.ts";
import { checkWholePoint, Layout, type VoxelBox } from "../chunk/layout.ts";
import { sphereRegion } from "../chunk/sphere.ts";
import { type FluidSample, sampleFluid } from "../fluid/fluid_at.ts";
import { FULL_SKY, unpackLight, type VoxelLight } from "../light/chunk_light.ts";
import { lightCacheOf } from "../light/light_cache.ts";
import { checkMaxChanges, DEFAULT_MAX_CHANGES, FluidFlow, hasFluid } from "../fluid/fluid_flow.ts";
import type { Block, BlockOptions } from "../material/blocks.ts";
import type { VoxelMaterials } from "../material/materials.ts";
import {
  applyEdits,
  describeTerrain,
  openSave,
  type VoxelSave,
  type VoxelSaveOptions,
  writeSave,
} from "../save/voxel_save.ts";
import {
  isColumnGenerator,
  isSameTerrain,
  type TerrainGenerator,
  type VoxelCanvas,
} from "../terrain/generator.ts";
import { DEFAULT_CACHED_COLUMNS, makeGrid } from "./make_grid.ts";
import {
  BUILT_IN_MATERIALS,
  checkMaterials,
  checkNameIsFree,
  type EndlessWorldOptions,
  prepare,
  prepareBounded,
  type VoxelWorldOptions,
  type WorldInternals,
} from "./prepare_world.ts";

/** Refuses anything but a world. It is set in the class, which alone can see its private field. */
export let internalsOf: (action: string, blocks: VoxelWorld) => WorldInternals;

/** This module's own way to give the constructor a world's parts, in place of options. */
class Prepared {
  constructor(readonly internals: WorldInternals, readonly isGenerated: boolean) {}
}

/**
 * A world of blocks. Voxel (x, y, z) fills a metre from there along each axis. A bounded world has its
 * corner at the origin, and outside it is air. An endless one has no edges along x and z.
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
  /** Its width in chunks, or `Infinity`. */
  readonly chunksX: number;
  /** Its height in chunks. */
  readonly chunksY: number;
  /** Its depth in chunks, or `Infinity`. */
  readonly chunksZ: number;
  /** Its width in voxels, or `Infinity`. */
  readonly sizeX: number;
  /** Its height in voxels. */
  readonly sizeY: number;
  /** Its depth in voxels, or `Infinity`. */
  readonly sizeZ: number;
  /** Whether `VoxelWorld.endless` made it. */
  readonly isEndless: boolean;
  /** Where it has voxels. For an endless world that reaches to `WORLD_LIMIT`. */
  readonly bounds: VoxelBox;
  /** Its material table: the given one, with any materials that its generator adds. */
  readonly materials: VoxelMaterials;
  readonly #internals: WorldInternals;

  static {
    internalsOf = (action, blocks) =>
      blocks instanceof VoxelWorld
        ? blocks.#internals
        : refuse(action, "the world", "a VoxelWorld", blocks);
  }

  /** Makes a bounded world, and generates all its terrain. */
  constructor(options: VoxelWorldOptions<TerrainGenerator>) {
    this.#internals = options instanceof Prepared ? options.internals : prepareBounded(options);
    const { layout, materials } = this.#internals.grid;
    const { isEndless, firstVoxel, endX, endY, endZ } = layout;
    this.isEndless = isEndless;
    this.chunksX = isEndless ? Infinity : layout.chunksX;
    this.chunksY = layout.chunksY;
    this.chunksZ = isEndless ? Infinity : layout.chunksZ;
    this.sizeX = this.chunksX * CHUNK_SIZE;
    this.sizeY = endY;
    this.sizeZ = this.chunksZ * CHUNK_SIZE;
    this.bounds = Object.freeze({
      min: Object.freeze([firstVoxel, 0, firstVoxel] as const),
      max: Object.freeze([endX, endY, endZ] as const),
    });
    this.materials = materials;
    if (!(options instanceof Prepared && options.isGenerated)) generateWhole(this);
    if (hasFluid(materials)) this.#internals.flow = new FluidFlow(this.#internals.grid);
  }

  /**
   * Makes a world that has no edges along x and z, up to `WORLD_LIMIT`. It generates each chunk column
   * when that is first read.
   *
   * ```ts
   * import { VoxelWorld } from "@basalt/voxel";
   * import { assert } from "@std/assert";
   *
   * const blocks = VoxelWorld.endless({ chunksY: 8, terrain: { seed: 7 } });
   * assert(blocks.heightAt(-1_000_000, 3) > 0);
   * ```
   */
  static endless(options: EndlessWorldOptions): VoxelWorld {
    const action = "make an endless world";
    checkOptions(action, options, ["chunksY", "terrain", "materials", "cachedColumns"]);
    const { chunksY, cachedColumns = DEFAULT_CACHED_COLUMNS } = options;
    const layout = Layout.endless(action, chunksY);
    checkWhole(action, "cachedColumns", cachedColumns, 1);
    return worldOf(prepare(action, layout, options, cachedColumns));
  }

  /** Opens what `toJson` gave, as a new world with no changes to drain. */
  static fromJson(json: unknown, options: VoxelSaveOptions<TerrainGenerator> = {}): VoxelWorld {
    const action = "open the voxel save";
    checkOptions(action, options, ["materials", "generators"]);
    const { materials = BUILT_IN_MATERIALS, generators = [] } = options;
    checkMaterials(action, materials);
    return attempt(action, () => worldFromSave(json, materials, generators));
  }

  /** The id of a voxel's material. Outside is air. */
  get(x: number, y: number, z: number): number {
    return this.#internals.grid.blocks.materialIds[this.#codeAt(x, y, z)];
  }

  /** A voxel's material, facing, fluid level and boxes. */
  blockAt(x: number, y: number, z: number): Block {
    return this.#internals.grid.blocks.byCode[this.#codeAt(x, y, z)];
  }

  /** Whether a voxel's material is solid. If it has a shape, only `blockAt(x, y, z).boxes` are. */
  isSolid(x: number, y: number, z: number): boolean {
    return this.#internals.grid.blocks.byCode[this.#codeAt(x, y, z)].isSolid;
  }

  /** The fluid that a point is in, and the height of its surface there. Past the world's edge is none. */
  fluidAt(point: Vec3Like): FluidSample | undefined {
    checkVector("find the fluid", "point", point);
    return sampleFluid(this.#internals.grid, point[0], point[1], point[2]);
  }

  /** A voxel's sky light and block light, which are always up to date. Outside is the open sky. */
  lightAt(x: number, y: number, z: number): VoxelLight {
    checkWholePoint("get the light", x, y, z);
    const { grid, cachedColumns } = this.#internals;
    grid.layout.checkLimit("get the light", x, z);
    if (!grid.layout.hasVoxel(x, y, z)) return unpackLight(FULL_SKY);
    const light = lightCacheOf(grid, cachedColumns).chunkLight(grid, x >> 4, y >> 4, z >> 4);
    return unpackLight(light[voxelOf(x, y, z)]);
  }

  /** The height of the top of a column's highest solid voxel, or 0 if it has none. */
  heightAt(x: number, z: number): number {
    checkWholePoint("get a height", x, 0, z);
    const { grid } = this.#internals;
    grid.layout.checkLimit("get a height", x, z);
    for (let y = grid.layout.hasVoxel(x, 0, z) ? this.chunksY - 1 : -1; y >= 0; y--) {
      const solid = grid.chunkAt(x >> 4, y, z >> 4).data[SOLID + columnOf(x, z)];
      if (solid !== 0) return y * CHUNK_SIZE + 32 - Math.clz32(solid);
    }
    return 0;
  }

  /** Sets a voxel to a material, by id or name. False if it was that already, or is outside. */
  edit(
    x: number,
    y: number,
    z: number,
    material: number | string,
    options?: BlockOptions,
  ): boolean {
    const action = "edit a voxel";
    checkWholePoint(action, x, y, z);
    return this.#fill(action, { bounds: [x, y, z, x + 1, y + 1, z + 1] }, material, options) > 0;
  }

  /** Sets the voxels from `min` up to but not including `max`, and gives how many changed. */
  fillBox(min: Vec3Like, max: Vec3Like, material: number | string, options?: BlockOptions): number {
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
    const region: Region = { bounds: [min[0], min[1], min[2], max[0], max[1], max[2]] };
    return this.#fill(action, region, material, options);
  }

  /** Sets the voxels whose centres lie in a sphere, and gives how many changed. */
  fillSphere(
    center: Vec3Like,
    radius: number,
    material: number | string,
    options?: BlockOptions,
  ): number {
    const action = "fill a sphere";
    checkVector(action, "center", center);
    checkNonNegative(action, "radius", radius);
    return this.#fill(action, sphereRegion(center, radius), material, options);
  }

  /**
   * Moves fluids by one block, changing up to `maxChanges` voxels, and gives how many still wait to
   * change. A game does this by itself, near its loaders. This call does it everywhere.
   */
  stepFluids(maxChanges: number = DEFAULT_MAX_CHANGES): number {
    checkMaxChanges("step fluids", "maxChanges", maxChanges);
    const { flow } = this.#internals;
    flow?.step(maxChanges);
    return flow?.pending.count ?? 0;
  }

  /** Every chunk of a bounded world, by z, then x, then y. */
  chunks(): ChunkCoord[] {
    const { layout } = this.#internals.grid;
    if (layout.isEndless) {
      throw new Error("Cannot list the chunks of an endless world: loop over those that you need");
    }
    return Array.from({ length: layout.count }, (_, index) => layout.coordOf(index));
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

  /**
   * Sixteen hex digits over the size and every voxel's block, however they came to be. For an endless
   * world they are over its terrain's seed, generator and options, and its edited chunks.
   */
  digest(): string {
    return digestGrid(this.#internals.grid, describeTerrain(this.#internals.terrain));
  }

  /** The terrain's seed, the edits and the pending flow, as plain JSON. */
  toJson(): VoxelSave {
    const { grid, terrain, flow } = this.#internals;
    return writeSave(grid, terrain, flow?.pending);
  }

  #codeAt(x: number, y: number, z: number): number {
    checkWholePoint("get a voxel", x, y, z);
    const { grid } = this.#internals;
    grid.layout.checkLimit("get a voxel", x, z);
    return grid.codeAt(x, y, z);
  }

  #fill(action: string, region: Region, material: number | string, options?: BlockOptions): number {
    const { grid } = this.#internals;
    const { bounds } = region;
    const block = grid.blocks.find(action, this.materials.get(material), options);
    grid.layout.checkLimit(action, bounds[0], bounds[2]);
    grid.layout.checkLimit(
      action,
      Math.max(bounds[0], bounds[3] - 1),
      Math.max(bounds[2], bounds[5] - 1),
    );
    return grid.fill(region, block);
  }
}

function worldOf(internals: WorldInternals, isGenerated = true): VoxelWorld {
  return new VoxelWorld(new Prepared(internals, isGenerated) as unknown as VoxelWorldOptions);
}

/** Runs a new world's generator, if that is the kind which fills a whole world at once. */
function generateWhole(blocks: VoxelWorld): void {
  const { grid, terrain } = internalsOf("generate", blocks);
  if (!terrain || isColumnGenerator(terrain.generator)) return;
  const { generator, seed, options } = terrain;
  if (generator.generate(blocks, new GameRandom(seed), options) as unknown instanceof Promise) {
    throw new TypeError(
      `Cannot generate terrain: the generator ${generator.name} is async. Load what it needs first`,
    );
  }
  grid.commit();
}

/** If `similar` has the same terrain, its generated chunks are reused, and nothing is generated again. */
export function worldFromSave(
  json: unknown,
  given: VoxelMaterials,
  generators: readonly TerrainGenerator[],
  similar?: VoxelWorld,
): VoxelWorld {
  const save = openSave(json, given, generators);
  const { layout, terrain, materials } = save;
  const known = similar && internalsOf("open", similar);
  const cachedColumns = known?.cachedColumns ?? DEFAULT_CACHED_COLUMNS;
  const isSimilar = known?.grid.materials === materials && known.grid.layout.equals(layout) &&
    isSameTerrain(known.terrain, terrain);
  if (terrain) checkNameIsFree(terrain.generator);

  const edited = save.edits.map(([x, y, z]) => layout.indexOf(x, y, z));
  const grid = isSimilar
    ? new Grid(layout, materials, known.grid.storage.withoutEdits(edited))
    : makeGrid("use its terrain", layout, materials, terrain, cachedColumns);
  const blocks = worldOf({ grid, terrain, cachedColumns, isInGame: false }, isSimilar);
  applyEdits(grid, save);
  internalsOf("open", blocks).flow?.pending.load(save.flow);
  return blocks;
}
