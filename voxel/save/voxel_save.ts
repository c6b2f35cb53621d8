/**
 * A **voxel save** is a world's size, terrain, edits and pending flow, as JSON. It never holds the generated blocks.
 *
 * @module
 */
import { show } from "@basalt/core/support";
import * as v from "valibot";
import { CHUNK_SIZE, VOLUME } from "../chunk/chunk.ts";
import { type Grid, MAX_EDITED_CHUNKS } from "../chunk/grid.ts";
import { Layout, WORLD_LIMIT } from "../chunk/layout.ts";
import type { PendingVoxels } from "../fluid/pending_voxels.ts";
import type { CodedBlock } from "../material/blocks.ts";
import { type VoxelMaterials, withMaterials } from "../material/materials.ts";
import { BUILT_IN_GENERATORS } from "../terrain/built_in.ts";
import type { GeneratorOptions } from "../terrain/column_generator.ts";
import {
  columnRecipeOf,
  resolveTerrain,
  type Terrain,
  type TerrainGenerator,
  type VoxelGenerator,
} from "../terrain/generator.ts";
import { extractPalette, findBlock, findRuns } from "./edit_runs.ts";

/** What `toJson` gives. Worlds with the same terrain, blocks and pending flow give the same. */
export interface VoxelSave {
  /** Tells it from other JSON. */
  readonly format: "basalt.voxels";
  /** The version of the format: 1, unless the save needs a field that only 2 has. */
  readonly version: number;
  /** The size in chunks, along x, y and z. An endless world has 0 for x and z. */
  readonly chunks: readonly number[];
  /** What makes the blocks that were not edited. */
  readonly terrain: {
    readonly generator: string;
    readonly version: number;
    readonly seed: number | string;
    readonly options: GeneratorOptions;
  } | null;
  /** The names that the edits use. */
  readonly materials: readonly string[];
  /** For each of `materials`: its facing, its fluid level, or `""` for the default. Format 2 only. */
  readonly variants?: readonly string[];
  /** For each edited chunk: its x, y and z, and then runs of first voxel, length and index in `materials`. */
  readonly edits: readonly (readonly number[])[];
  /** For each chunk where fluid waits to flow: its x, y and z, and then runs of first voxel and length. Format 2 only. */
  readonly flow?: readonly (readonly number[])[];
}

/** What a save needs of the game that opens it. */
export interface VoxelSaveOptions<Generator extends TerrainGenerator = VoxelGenerator> {
  /** A table with every material that the save names, in any order. By default the built-in ones. */
  readonly materials?: VoxelMaterials;
  /** The game's own generators, in each version that its saves may name. */
  readonly generators?: readonly Generator[];
}

/** A save that has been checked, so that applying it cannot fail. */
export interface OpenedSave {
  readonly layout: Layout;
  readonly terrain: Terrain | undefined;
  /** The given table, with any materials that the generator adds. */
  readonly materials: VoxelMaterials;
  readonly palette: readonly CodedBlock[];
  readonly edits: VoxelSave["edits"];
  readonly flow: NonNullable<VoxelSave["flow"]>;
}

const FORMAT = "basalt.voxels";
const VERSION = 2;

/** It is built on demand, so that a bundle which opens no save drops it. */
const schemaOf = () =>
  v.object({
    chunks: v.strictTuple([v.number(), v.number(), v.number()]),
    terrain: v.nullable(v.object({
      generator: v.string(),
      version: v.number(),
      seed: v.union([v.number(), v.string()]),
      options: v.record(v.string(), v.union([v.number(), v.string(), v.boolean()])),
    })),
    materials: v.array(v.string()),
    variants: v.optional(v.array(v.string())),
    edits: v.array(v.custom<number[]>(Array.isArray)),
    flow: v.optional(v.array(v.custom<number[]>(Array.isArray))),
  });
let schema: ReturnType<typeof schemaOf> | undefined;

export function writeSave(
  grid: Grid,
  terrain: Terrain | undefined,
  pending: PendingVoxels | undefined,
): VoxelSave {
  const { layout, storage, blocks } = grid;
  const edits = [...grid.editCounts.keys()].sort((a, b) => a - b).map((index) => {
    const chunk = storage.chunkOf(index);
    const { x, y, z } = layout.coordOf(index);
    // A shared chunk lies on many bases, so it cannot keep its edits.
    const runs = chunk.isShared
      ? findRuns(chunk, storage.baseOf(index))
      : chunk.edits ??= findRuns(chunk, storage.baseOf(index));
    return [x, y, z].concat(runs);
  });
  const { materials, variants } = extractPalette(edits, blocks);
  const flow = pending?.toLists() ?? [];
  // A game's digest covers its save, so a world that fits format 1 must go on writing that.
  const needsFormat2 = layout.isEndless || flow.length > 0 ||
    variants.some((variant) => variant !== "");
  return {
    format: FORMAT,
    version: needsFormat2 ? 2 : 1,
    chunks: layout.isEndless
      ? [0, layout.chunksY, 0]
      : [layout.chunksX, layout.chunksY, layout.chunksZ],
    terrain: describeTerrain(terrain),
    materials,
    ...needsFormat2 && { variants },
    edits,
    ...flow.length > 0 && { flow },
  };
}

/** The save of a world that has no edits. */
export function emptySave(chunks: VoxelSave["chunks"], terrain: VoxelSave["terrain"]): VoxelSave {
  return { format: FORMAT, version: 2, chunks, terrain, materials: [], variants: [], edits: [] };
}

export function describeTerrain(terrain: Terrain | undefined): VoxelSave["terrain"] {
  if (!terrain) return null;
  const { generator, seed, options } = terrain;
  return { generator: generator.name, version: generator.version, seed, options: { ...options } };
}

/** Its errors give only the cause. */
export function openSave(
  json: unknown,
  materials: VoxelMaterials,
  generators: readonly TerrainGenerator[],
): OpenedSave {
  const { format, version } = Object(json);
  if (typeof json === "string") {
    throw new TypeError("it is text. Pass what JSON.parse gives for it");
  }
  if (format !== FORMAT) throw new Error("it is not a Basalt voxel save");
  if (version > VERSION) {
    throw new Error(
      `it is of format ${
        show(version)
      }, newer than the ${VERSION} that this Basalt reads. Upgrade Basalt`,
    );
  }
  const { success, output: save, issues } = v.safeParse(schema ??= schemaOf(), json, {
    abortEarly: true,
  });
  if (!success || (version !== 1 && version !== 2)) {
    throw new Error(
      `it is malformed: ${
        issues ? v.getDotPath(issues[0]) : "version"
      } is missing or of the wrong kind`,
    );
  }

  const [chunksX, chunksY, chunksZ] = save.chunks;
  const layout = version === 2 && chunksX === 0 && chunksZ === 0
    ? Layout.endless("use its size", chunksY)
    : Layout.bounded("use its size", chunksX, chunksY, chunksZ);
  const variants = version === 2 ? save.variants : save.materials.map(() => "");
  if (variants?.length !== save.materials.length) {
    throw new Error("it is malformed: variants does not match materials");
  }
  const flow = version === 2 && save.flow || [];
  if (save.edits.length > MAX_EDITED_CHUNKS) {
    throw new RangeError(`it has more than ${MAX_EDITED_CHUNKS} edited chunks`);
  }
  checkLists("edits", save.edits, layout, save.materials.length);
  checkLists("flow", flow, layout);
  const terrain = save.terrain ? findTerrain(save.terrain, generators) : undefined;
  const table = withMaterials(materials, columnRecipeOf(terrain)?.generator.materials);
  const palette = save.materials.map((name, index) => findBlock(table, name, variants[index]));
  return { layout, terrain, materials: table, palette, edits: save.edits, flow };
}

function findTerrain(
  { generator: name, version, seed, options }: NonNullable<VoxelSave["terrain"]>,
  generators: readonly TerrainGenerator[],
): Terrain {
  const generator = [...generators, ...BUILT_IN_GENERATORS].find((each) =>
    each.name === name && each.version === version
  );
  const missing = Object.keys(generator?.defaults ?? {}).find((option) =>
    !Object.hasOwn(options, option)
  );
  if (missing !== undefined) throw new Error(`its terrain lacks the option ${show(missing)}`);
  if (generator) return resolveTerrain("use its terrain", generator, seed, options);
  throw new Error(
    `its terrain is from version ${version} of the generator ${
      show(name)
    }, which is not among the generators given`,
  );
}

/**
 * Chunks and runs must ascend, which also bounds the work that a save can ask for. Without a
 * `materialCount`, a run has no material.
 */
function checkLists(
  key: string,
  lists: VoxelSave["edits"],
  layout: Layout,
  materialCount?: number,
): void {
  const hasMaterials = materialCount !== undefined;
  const runLength = hasMaterials ? 3 : 2;
  let lastChunk = -1;
  lists.forEach((list, index) => {
    const [x, y, z] = list;
    const isWhole = list.length >= 3 && list.findIndex((item) => !Number.isInteger(item)) < 0;
    if (isWhole && layout.isEndless && !layout.hasChunk(x, 0, z)) {
      throw new RangeError(
        `${key}.${index} is in the chunk at x ${x} and z ${z}, past the limit of an endless world, which is ${WORLD_LIMIT} m`,
      );
    }
    let isValid = isWhole && (list.length - 3) % runLength === 0 &&
      layout.hasChunk(x, y, z) && layout.indexOf(x, y, z) > lastChunk;
    for (let at = 3, end = 0; isValid && at < list.length; at += runLength) {
      isValid = list[at] >= end && list[at + 1] > 0 && (end = list[at] + list[at + 1]) <= VOLUME &&
        (!hasMaterials || list[at + 2] >= 0 && list[at + 2] < materialCount);
    }
    if (!isValid) {
      const otherwise = hasMaterials ? "of no material" : "not pairs of whole numbers";
      throw new Error(
        `it is malformed: ${key}.${index} is out of order, outside the world or ${otherwise}`,
      );
    }
    lastChunk = layout.indexOf(x, y, z);
  });
}

export function applyEdits(grid: Grid, { edits, palette }: OpenedSave): void {
  for (const list of edits) {
    const index = grid.layout.indexOf(list[0], list[1], list[2]);
    for (let at = 3; at < list.length; at += 3) {
      for (
        let voxel = list[at], end = voxel + list[at + 1];
        voxel < end;
        voxel = (voxel | 15) + 1
      ) {
        grid.write(
          index,
          voxel >> 4,
          voxel & 15,
          Math.min(CHUNK_SIZE, end - (voxel & ~15)),
          palette[list[at + 2]],
        );
      }
    }
    grid.compact(index);
  }
}
