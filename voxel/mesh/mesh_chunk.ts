import { checkOptions } from "@basalt/core/support";
import type { ChunkCoord } from "../chunk/chunk.ts";
import { checkChunk } from "../chunk/layout.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { Faces } from "./faces.ts";
import { buildMeshes, type MeshData } from "./mesh_data.ts";
import { Occlusion } from "./occlusion.ts";
import { Quads } from "./quads.ts";

/** Options for {@linkcode meshChunk}. */
export interface MeshOptions {
  /** Whether faces that look alike become one rectangle. By default they do. */
  readonly merge?: boolean;
  /** Whether to work out `light` for each vertex. Fewer faces merge then. By default it does not. */
  readonly ambientOcclusion?: boolean;
  /** Whether to work out `lightUvs` for each vertex. Fewer faces merge then. By default it does not. */
  readonly light?: boolean;
  /** Whether positions are relative to the chunk's lowest corner. By default they are in world space. */
  readonly local?: boolean;
}

const OPTIONS = ["merge", "ambientOcclusion", "light", "local"];

// Scratch space, which holds nothing from one call to the next.
const faces = new Faces();
const quads = new Quads();
const occlusion = new Occlusion();

/**
 * A chunk's surface, as one mesh for each material that shows. A face shows where a block meets air, or a
 * transparent block of another material. A chunk outside the world has none.
 *
 * ```ts
 * import { meshChunk, Voxels, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
 * blocks.fillBox([0, 0, 0], [16, 1, 16], Voxels.grass);
 * const [field] = meshChunk(blocks, { x: 0, y: 0, z: 0 });
 * assertEquals([field.material, field.indices.length / 3], [Voxels.grass, 12]);
 * ```
 */
export function meshChunk(
  blocks: VoxelWorld,
  chunk: ChunkCoord,
  options: MeshOptions = {},
): MeshData[] {
  const action = "mesh a chunk";
  const { grid } = internalsOf(action, blocks);
  checkChunk(action, chunk);
  checkOptions(action, options, OPTIONS);
  const { merge = true, ambientOcclusion = false, light = false, local = false } = options;
  const { data, filledCount } = grid.chunkAt(chunk.x, chunk.y, chunk.z);
  if (filledCount === 0) return [];
  faces.find(grid, chunk);
  if (ambientOcclusion) occlusion.load(grid, chunk);
  quads.gather(faces, data, merge, ambientOcclusion ? occlusion : undefined);
  return buildMeshes(quads, local ? { x: 0, y: 0, z: 0 } : chunk, ambientOcclusion, light);
}
