/**
 * A chunk column is **loaded** while a `ChunkLoader` is near it. That is a function of the game's state,
 * and has nothing to do with which chunks are in memory.
 *
 * @module
 */
import { columns, type ColumnType, type Entity, type World } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { type Pose, Transform, worldPoseOf } from "@basalt/scene";
import { LoadedColumns, type LoaderPlace } from "../chunk/loaded_columns.ts";

/** The columns of {@linkcode ChunkLoader}. */
export type ChunkLoaderFields = { readonly radius: "f64" };

/**
 * Keeps the chunk columns within `radius` metres of an entity's `Transform` loaded, so that fluids flow
 * and navigation exists there. The radius is from 0 to 256, and by default 48.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { ChunkLoader, installVoxels, VoxelWorld } from "@basalt/voxel";
 *
 * using game = Game.boot({ features: [installVoxels(() => VoxelWorld.endless({ chunksY: 4 }))] });
 * game.world.spawn([Transform({ x: 100 }), ChunkLoader({ radius: 32 })]);
 * ```
 */
export const ChunkLoader: ColumnType<ChunkLoaderFields> = /* @__PURE__ */ columns(
  "voxel.ChunkLoader",
  { radius: "f64" },
  { defaults: { radius: 48 } },
);

export const MAX_LOADER_RADIUS = 256;

/** Only a cache: each call compares it with the loaders. */
const lastLoaded = new WeakMap<World, LoadedColumns>();

// Scratch space, which holds nothing from one call to the next.
const pose = {} as Pose;

/**
 * The columns that a game's loaders load just now. It gives the same object until a loader comes, goes,
 * changes its radius or enters another column.
 */
export function loadedColumnsOf(world: World): LoadedColumns {
  const places: LoaderPlace[] = [];
  const unplaced = world.query(ChunkLoader).without(Transform).simulated().first();
  if (unplaced !== undefined) {
    throw new Error(
      `Cannot load chunks: ${
        labelOf(world, unplaced)
      } has a ChunkLoader but no Transform. Give it one`,
    );
  }
  const loaders = world.query(ChunkLoader, Transform).simulated();
  for (const row of loaders.rows()) {
    const entity = world.entityAt(row);
    const radius = world.columns(ChunkLoader).radius[row];
    if (!(radius >= 0 && radius <= MAX_LOADER_RADIUS)) {
      const name = `the radius of the ChunkLoader of ${labelOf(world, entity)}`;
      refuse("load chunks", name, `from 0 to ${MAX_LOADER_RADIUS}`, radius);
    }
    const { x, z } = worldPoseOf(world, entity, pose);
    places.push(LoadedColumns.placeOf(x, z, radius));
  }
  const last = lastLoaded.get(world);
  if (last?.hasPlaces(places)) return last;
  const loaded = new LoadedColumns(places);
  lastLoaded.set(world, loaded);
  return loaded;
}

function labelOf(world: World, entity: Entity): string {
  return world.describe(entity).split("\n")[0];
}
