/**
 * Checks a world's options, and makes its parts.
 *
 * @module
 */
import { checkOptions, refuse } from "@basalt/core/support";
import type { Grid } from "../chunk/grid.ts";
import { Layout } from "../chunk/layout.ts";
import type { FluidFlow } from "../fluid/fluid_flow.ts";
import { VoxelMaterials, withMaterials } from "../material/materials.ts";
import { BUILT_IN_GENERATORS } from "../terrain/built_in.ts";
import {
  columnRecipeOf,
  isColumnGenerator,
  resolveTerrain,
  type Terrain,
  type TerrainGenerator,
  type TerrainOptions,
  type VoxelGenerator,
} from "../terrain/generator.ts";
import { hills } from "../terrain/hills.ts";
import { wilderness } from "../terrain/wilderness.ts";
import { DEFAULT_CACHED_COLUMNS, makeGrid } from "./make_grid.ts";

/** Options for {@linkcode VoxelWorld}. It can have up to 65,536 chunks in all. */
export interface VoxelWorldOptions<Generator extends TerrainGenerator = VoxelGenerator> {
  /** Its width in chunks of 16 voxels, up to 256. */
  readonly chunksX: number;
  /** Its height in chunks, up to 64. */
  readonly chunksY: number;
  /** Its depth in chunks, up to 256. */
  readonly chunksZ: number;
  /** Without it, the world is empty. */
  readonly terrain?: TerrainOptions<Generator>;
  /** By default, the built-in ones alone. */
  readonly materials?: VoxelMaterials;
}

/** Options for {@linkcode VoxelWorld.endless}. */
export interface EndlessWorldOptions
  extends Omit<VoxelWorldOptions<TerrainGenerator>, "chunksX" | "chunksZ"> {
  /** How many chunk columns of generated terrain it keeps. By default 768. It changes no result. */
  readonly cachedColumns?: number;
}

/** What the rest of this package needs of a world. */
export interface WorldInternals {
  readonly grid: Grid;
  readonly terrain: Terrain | undefined;
  readonly cachedColumns: number;
  /** Whether it is a game's resource, whose changes that game drains. */
  isInGame: boolean;
  /** A world gets it once it is generated, if its materials have a fluid. */
  flow?: FluidFlow;
}

export const BUILT_IN_MATERIALS = new VoxelMaterials();

export function checkMaterials(action: string, materials: VoxelMaterials): void {
  if (!(materials instanceof VoxelMaterials)) {
    refuse(action, "materials", "a new VoxelMaterials([...])", materials);
  }
}

export function prepareBounded(options: VoxelWorldOptions<TerrainGenerator>): WorldInternals {
  const action = "make a voxel world";
  checkOptions(action, options, ["chunksX", "chunksY", "chunksZ", "terrain", "materials"]);
  const layout = Layout.bounded(action, options.chunksX, options.chunksY, options.chunksZ);
  return prepare(action, layout, options, DEFAULT_CACHED_COLUMNS);
}

export function prepare(
  action: string,
  layout: Layout,
  { terrain: given, materials = BUILT_IN_MATERIALS }: Pick<
    VoxelWorldOptions<TerrainGenerator>,
    "terrain" | "materials"
  >,
  cachedColumns: number,
): WorldInternals {
  checkMaterials(action, materials);
  if (given !== undefined && given?.seed === undefined) {
    const isObject = typeof given === "object" && given !== null;
    if (!isObject) refuse(action, "terrain", "{ seed, ... }", given);
    throw new TypeError(`Cannot ${action}: terrain must be { seed, ... }, but its seed is missing`);
  }
  const generator = given?.generator ?? (layout.isEndless ? wilderness : hills);
  const terrain = given && resolveTerrain(action, generator, given.seed, given);
  checkNameIsFree(generator);
  const table = withMaterials(materials, columnRecipeOf(terrain)?.generator.materials);
  const grid = makeGrid(action, layout, table, terrain, cachedColumns);
  return { grid, terrain, cachedColumns, isInGame: false };
}

/** A whole-world generator may be called "wilderness", since games had that name before Basalt did. */
export function checkNameIsFree(generator: TerrainGenerator): void {
  const reserved = isColumnGenerator(generator) ? BUILT_IN_GENERATORS : [hills];
  if (!reserved.some((each) => each.name === generator.name && each !== generator)) return;
  throw new Error(
    `Cannot generate terrain: the name "${generator.name}" is taken. Give the generator its own, for saves to go by`,
  );
}
