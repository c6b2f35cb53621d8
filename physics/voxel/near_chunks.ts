/**
 * Chooses the chunks that Rapier has: those that a body could reach in one step. The choice depends on simulation
 * state alone, and the patches are the record of it.
 *
 * @module
 */
import { CHUNK_SIZE } from "@basalt/voxel";
import { drivenExtentsOf, extentOf, TOP_SPEED } from "../body/extent.ts";
import { isMovable } from "../body/movable_bodies.ts";
import { type Bounds, boundsAround } from "../math/bounds.ts";
import { type Blocks, limitReach } from "../query/block_ground.ts";
import { removePatch } from "../space/ground.ts";
import type { BodyRecord, Space } from "../space/space.ts";
import type { GroundBuilder } from "./ground_builder.ts";
import { keyOf } from "./patch_keys.ts";
import type { VoxelBlocks } from "./voxel_blocks.ts";

/** In metres, for contacts that Rapier makes ahead of time. */
const MARGIN = 0.5;
/** A chunk stays until it is this much further away, so that a body at a border does not add it again and again. */
const KEEP_MARGIN = 4;
/** Sleeping bodies are visited, and chunks dropped, once in this many ticks. */
const CLEANUP_PERIOD = 60;

export function updateChunksNearBodies(
  builder: GroundBuilder,
  blocks: VoxelBlocks,
  awake: readonly BodyRecord[],
): void {
  const { space } = builder;
  const isCleanupTick = space.world.tick % CLEANUP_PERIOD === 0;
  const bodies = isCleanupTick
    ? [...space.bodies.values()].filter((record) => isMovable(space, record))
    : [...awake];
  // Of the bodies that the game moves, only a sensor notices blocks.
  for (const record of drivenExtentsOf(space).withSensors) bodies.push(record);

  const needed = keysNear(space, blocks, bodies, MARGIN);
  builder.build(blocks, [...needed].filter((key) => !builder.has(key)), true);
  if (!isCleanupTick) return;
  const kept = keysNear(space, blocks, bodies, MARGIN + KEEP_MARGIN);
  for (const key of builder.keys()) if (!kept.has(key)) removePatch(space, builder.ground, key);
}

function keysNear(
  space: Space,
  blocks: Blocks,
  bodies: readonly BodyRecord[],
  margin: number,
): Set<number> {
  const keys = new Set<number>();
  const lastKeysByFirst = new Map<number, number>();
  for (const record of bodies) {
    const isDynamic = record.role === "dynamic";
    const reach = limitReach(blocks, extentOf(space, record).reach) + margin +
      (isDynamic ? TOP_SPEED * space.world.dt : 0);
    const { minX, minY, minZ, maxX, maxY, maxZ } = chunkRangeOf(
      blocks,
      boundsAround(isDynamic ? record.body.translation() : record.placed, reach),
    );
    if (minX > maxX || minY > maxY || minZ > maxZ) continue;
    // Bodies in a pile ask for the same chunks.
    const firstKey = keyOf(minX, minY, minZ);
    const lastKey = keyOf(maxX, maxY, maxZ);
    if (lastKeysByFirst.get(firstKey) === lastKey) continue;
    lastKeysByFirst.set(firstKey, lastKey);
    for (let z = minZ; z <= maxZ; z++) {
      for (let x = minX; x <= maxX; x++) {
        for (let y = minY; y <= maxY; y++) keys.add(keyOf(x, y, z));
      }
    }
  }
  return keys;
}

/** The first and last of a world's chunks that meet some bounds. Where there are none, the last is the less. */
export function chunkRangeOf({ bounds: world }: Blocks, bounds: Bounds): Bounds {
  return {
    minX: Math.floor(Math.max(world.minX, bounds.minX) / CHUNK_SIZE),
    minY: Math.floor(Math.max(world.minY, bounds.minY) / CHUNK_SIZE),
    minZ: Math.floor(Math.max(world.minZ, bounds.minZ) / CHUNK_SIZE),
    maxX: Math.floor(Math.min(world.maxX - 1, bounds.maxX) / CHUNK_SIZE),
    maxY: Math.floor(Math.min(world.maxY - 1, bounds.maxY) / CHUNK_SIZE),
    maxZ: Math.floor(Math.min(world.maxZ - 1, bounds.maxZ) / CHUNK_SIZE),
  };
}
