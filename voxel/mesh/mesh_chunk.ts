import { checkOptions, refuse } from "@basalt/core/support";
import { CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";
import { checkChunk } from "../chunk/layout.ts";
import { lightOf } from "../light/world_light.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { buildMeshes } from "./build_meshes.ts";
import { Faces } from "./faces.ts";
import type { MeshData } from "./mesh_data.ts";
import { Quads } from "./quads.ts";
import { Shading } from "./shading.ts";
import { findShapeFaces } from "./shape_faces.ts";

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
const chunkShading = new Shading();

/**
 * A chunk's surface, as one mesh for each material that shows. A cube's face shows where it meets air, a
 * shaped block, or a transparent block of another material. A chunk outside the world has none. The meshes
 * depend only on the blocks and the light within one voxel of the chunk.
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
  if (typeof light !== "boolean") refuse(action, "light", "true or false", light);
  if (typeof local !== "boolean") refuse(action, "local", "true or false", local);
  const { data, filledCount, shapedCount } = grid.chunkAt(chunk.x, chunk.y, chunk.z);
  if (filledCount === 0) return [];

  const shapes = shapedCount > 0 ? findShapeFaces(grid, chunk) : undefined;
  faces.find(grid, chunk);
  const shading = ambientOcclusion || light ? chunkShading : undefined;
  if (shading) {
    if (faces.isEmpty && !shapes?.size) return [];
    try {
      shading.load(grid, chunk, ambientOcclusion, light ? lightOf(blocks) : undefined);
    } catch (error) {
      // A generator may throw as it makes a neighbour.
      faces.clear();
      throw error;
    }
  }
  quads.gather(faces, data, grid.blocks.materialIds, merge, shading);
  const scale = local ? 0 : CHUNK_SIZE;
  const origin = [chunk.x * scale | 0, chunk.y * scale | 0, chunk.z * scale | 0];
  return buildMeshes(
    { quads, shapes, shading, withOcclusion: ambientOcclusion, withLight: light, origin },
    grid.materials,
  );
}
