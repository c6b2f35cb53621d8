import type { Vec3Like } from "@basalt/core";
import { type Chunk, CHUNK_SIZE } from "../../chunk/chunk.ts";
import { lightOf, type LightStamp } from "../../light/world_light.ts";
import { internalsOf, type VoxelWorld } from "../../world/voxel_world.ts";
import { columnCacheOf } from "../costs.ts";
import { gapTo } from "../view_columns.ts";
import type { JobResult } from "./messages.ts";
import { unpackBlocks, unpackLight } from "./packed_column.ts";

/** What a job asks a worker to send back for the main thread's caches. */
export interface WarmRequest {
  readonly x: number;
  readonly z: number;
  readonly wantsColumn: boolean;
  /** If it wants the column's light. */
  readonly lightStamp: LightStamp | undefined;
}

/**
 * Asks for what this thread lacks of a column, so that physics, navigation and edits need not generate
 * and light it again. It asks only where every nearer column fits in half of the caches.
 */
export function warmRequestFor(
  blocks: VoxelWorld,
  x: number,
  z: number,
  eye: Vec3Like,
  withLight: boolean,
): WarmRequest {
  const { grid, cachedColumns } = internalsOf("stream chunks", blocks);
  const nearerColumns = Math.PI * (gapTo(x, eye[0]) ** 2 + gapTo(z, eye[2]) ** 2) / CHUNK_SIZE ** 2;
  const fits = nearerColumns < cachedColumns / 2;
  const light = fits && withLight ? lightOf(blocks) : undefined;
  return {
    x,
    z,
    wantsColumn: fits && columnCacheOf(grid)?.has(x, z) === false,
    lightStamp: light && !light.hasColumn(x, z) ? light.stamp() : undefined,
  };
}

/** `blocks` may have been edited or restored since the request. The light cache refuses stale light. */
export function warmCaches(
  blocks: VoxelWorld,
  { x, z, lightStamp }: WarmRequest,
  { column, light }: JobResult,
): void {
  const { grid } = internalsOf("stream chunks", blocks);
  const cache = columnCacheOf(grid);
  if (column && cache && !cache.has(x, z)) {
    cache.put(x, z, unpackBlocks(column, grid.blocks) as Chunk[]);
  }
  if (light && lightStamp) lightOf(blocks).putColumn(x, z, unpackLight(light), lightStamp);
}
