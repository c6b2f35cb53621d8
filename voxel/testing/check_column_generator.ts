import { GameRandom } from "@basalt/core";
import { checkOptions, refuse, show } from "@basalt/core/support";
import { type Chunk, CHUNK_SIZE, VOLUME } from "../chunk/chunk.ts";
import { Layout, WORLD_LIMIT } from "../chunk/layout.ts";
import type { ColumnCoord } from "../chunk/loaded_columns.ts";
import type { CodedBlock } from "../material/blocks.ts";
import { blockTableOf, VoxelMaterials, withMaterials } from "../material/materials.ts";
import {
  type ColumnGenerator,
  type ColumnRecipe,
  generateColumn,
  type GeneratorOptions,
} from "../terrain/column_generator.ts";
import { isColumnGenerator, resolveTerrain } from "../terrain/generator.ts";

/** Options for {@linkcode checkColumnGenerator}. */
export interface GeneratorCheckOptions {
  /** The world's height in chunks. By default 8. */
  readonly chunksY?: number;
  /** The seeds to try. By default 1 and 2. */
  readonly seeds?: readonly (number | string)[];
  /** The generator's own options. */
  readonly options?: GeneratorOptions;
  /** The world's table, if the generator uses materials that it does not declare. */
  readonly materials?: VoxelMaterials;
  /** It checks 4 x 4 columns around each of these, in metres. By default the origin and two far places. */
  readonly around?: readonly { readonly x: number; readonly z: number }[];
}

const ACTION = "check a generator";
/** How far from a column, in metres, a write may be part of something that reaches it. */
const NEAR = 256;
const PLACES = [{ x: 0, z: 0 }, { x: -1_000_000, z: 500 }, { x: 70_000, z: 2_000_000 }];

/**
 * Throws if a generator's output depends on what it generated before. It generates the same columns in
 * several orders, and names the first voxel that differs. It also throws if a column's writes all land far
 * outside it, as they do when a generator uses coordinates from 0 to 15.
 *
 * ```ts
 * import type { ColumnGenerator } from "@basalt/voxel";
 * import { checkColumnGenerator } from "@basalt/voxel/testing";
 * import { assertThrows } from "@std/assert";
 *
 * let count = 0;
 * const towers: ColumnGenerator = {
 *   name: "towers",
 *   version: 1,
 *   generateColumn: (column) => column.fill(column.minX, column.minZ, 0, count++ % 7, "stone"),
 * };
 * assertThrows(() => checkColumnGenerator(towers), Error, "depends on the order");
 * ```
 */
export function checkColumnGenerator(
  generator: ColumnGenerator,
  settings: GeneratorCheckOptions = {},
): void {
  if (!isColumnGenerator(generator)) {
    refuse(ACTION, "the generator", "{ name, version, generateColumn }", generator);
  }
  checkOptions(ACTION, settings, ["chunksY", "seeds", "options", "materials", "around"]);
  const { chunksY = 8, seeds = [1, 2], options = {}, around = PLACES } = settings;
  const { materials: given = new VoxelMaterials() } = settings;
  if (!(given instanceof VoxelMaterials)) refuse(ACTION, "materials", "a VoxelMaterials", given);
  for (const [name, list] of Object.entries({ seeds, around })) {
    if (Array.isArray(list) && list.length > 0) continue;
    refuse(ACTION, name, "a list that is not empty", list);
  }
  const layout = Layout.endless(ACTION, chunksY);
  const materials = withMaterials(given, generator.materials);
  const recipes = seeds.map((seed) =>
    resolveTerrain(ACTION, generator, seed, options) as ColumnRecipe
  );
  const columns = around.flatMap(columnsAround).filter(({ x, z }) => layout.hasChunk(x, 0, z));
  const jobs = recipes.flatMap((recipe) => columns.map((column) => ({ recipe, ...column })));
  const run = ({ recipe, x, z }: Job) => generateColumn(recipe, materials, chunksY, x, z);

  // Blocks that are left for a neighbour show only against the first pass. Shuffling that puts
  // some column before its neighbour on every side.
  const first = shuffled(jobs);
  const expected = new Map(first.map((job) => [job, run(job)]));
  const orders = {
    "in reverse order": first.toReversed(),
    "row by row": jobs,
    "in the first order again": first,
  };
  for (const [order, list] of Object.entries(orders)) {
    for (const job of list) compare(job, expected.get(job)!, run(job), materials, order);
  }
  for (const job of jobs) checkWrites(job, materials, chunksY);
}

/** An empty column may still draw its share of a neighbour's tree, so only distant writes count as lost. */
function checkWrites({ recipe, x, z }: Job, materials: VoxelMaterials, chunksY: number): void {
  const minX = x * CHUNK_SIZE;
  const minZ = z * CHUNK_SIZE;
  let hasNearWrite = false;
  let distantWrite: string | undefined;
  function noteWrite(atX: number, atZ: number): void {
    if (Math.max(Math.abs(atX - minX), Math.abs(atZ - minZ)) <= NEAR) hasNearWrite = true;
    else distantWrite ??= `x ${atX} and z ${atZ}`;
  }
  const generator: ColumnGenerator = {
    ...recipe.generator,
    generateColumn(column, seed, options): void {
      const { set, fill } = column;
      column.set = (...values) => {
        noteWrite(values[0], values[2]);
        set.apply(column, values);
      };
      column.fill = (...values) => {
        noteWrite(values[0], values[1]);
        fill.apply(column, values);
      };
      recipe.generator.generateColumn(column, seed, options);
    },
  };
  generateColumn({ ...recipe, generator }, materials, chunksY, x, z);
  if (hasNearWrite || distantWrite === undefined) return;
  throw new Error(
    `The generator ${recipe.generator.name} wrote only outside the column at x ${minX} and z ${minZ}, ` +
      `first at ${distantWrite}, so every write was dropped. A column takes world coordinates: ` +
      "start from column.minX and column.minZ, and skip what is far from them",
  );
}

interface Job extends ColumnCoord {
  readonly recipe: ColumnRecipe;
}

function columnsAround(place: { x: number; z: number }): ColumnCoord[] {
  for (const axis of ["x", "z"] as const) {
    if (Math.abs(place?.[axis]) <= WORLD_LIMIT) continue;
    refuse(ACTION, `a place's ${axis}`, `from ${-WORLD_LIMIT} to ${WORLD_LIMIT}`, place?.[axis]);
  }
  return Array.from({ length: 16 }, (_, index) => ({
    x: Math.floor(place.x / CHUNK_SIZE) - 2 + (index & 3),
    z: Math.floor(place.z / CHUNK_SIZE) - 2 + (index >> 2),
  }));
}

function shuffled(jobs: readonly Job[]): Job[] {
  const random = new GameRandom(1);
  const ranked = jobs.map((job) => ({ job, rank: random.next() }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ job }) => job);
}

function compare(
  { recipe, x, z }: Job,
  expected: readonly Chunk[],
  actual: readonly Chunk[],
  materials: VoxelMaterials,
  order: string,
): void {
  const { byCode } = blockTableOf(materials);
  for (let y = 0; y < expected.length; y++) {
    const before = expected[y].data;
    const after = actual[y].data;
    for (let voxel = 0; before !== after && voxel < VOLUME; voxel++) {
      if (before[voxel] === after[voxel]) continue;
      const place = [x << 4 | voxel >> 4 & 15, y << 4 | voxel & 15, z << 4 | voxel >> 8].join(", ");
      throw new Error(
        `The generator ${recipe.generator.name} depends on the order of generation: with the seed ` +
          `${show(recipe.seed)}, the voxel at ${place} was ${nameOf(byCode[before[voxel]])} ` +
          `at first, and ${nameOf(byCode[after[voxel]])} ${order}. Keep no state between ` +
          "columns, and take random values from SeededNoise",
      );
    }
  }
}

function nameOf({ material, variant }: CodedBlock): string {
  return variant === "" ? material.name : `${material.name} (${variant})`;
}
