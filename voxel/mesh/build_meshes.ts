import type { VoxelMaterials } from "../material/materials.ts";
import { BOTTOM_GROUP, SIDE_GROUP, TOP_GROUP } from "./faces.ts";
import type { Mesh, MeshData } from "./mesh_data.ts";
import { insertSorted, type Quads } from "./quads.ts";
import { lightUvOf, type Shading, STEPS_PER_LEVEL } from "./shading.ts";
import type { ShapeFaces } from "./shape_faces.ts";
import { writeCubes, writeCubeShades } from "./write_cubes.ts";
import { writeShapes } from "./write_shapes.ts";

/** What shows of a chunk, and how to write it. */
export interface Surface {
  readonly quads: Quads;
  /** By material id, if the chunk has any shaped blocks. */
  readonly shapes: ReadonlyMap<number, ShapeFaces> | undefined;
  /** Loaded with the chunk, if its meshes have occlusion or light. */
  readonly shading: Shading | undefined;
  readonly withOcclusion: boolean;
  readonly withLight: boolean;
  /** Where the chunk's lowest corner goes. */
  readonly origin: readonly number[];
}

const NO_SHAPES: readonly number[] = [0, 0, 0];

/** Lays a surface out as a mesh for each material, by ascending id. */
export function buildMeshes(surface: Surface, table: VoxelMaterials): MeshData[] {
  const { quads, shapes, withOcclusion, withLight } = surface;
  const materials = quads.materials;
  let total = quads.count;
  if (shapes) {
    for (const [material, { faces }] of shapes) {
      total += faces.length;
      if (quads.counts[material] === 0) insertSorted(materials, material);
    }
  }
  if (total === 0) return [];
  // One buffer for the chunk, since making a buffer costs more than filling it.
  const quadBytes = 4 * (12 + 12 + 8 + 6 + (withOcclusion ? 4 : 0) + (withLight ? 8 : 0));
  const buffer = new ArrayBuffer(quadBytes * total);
  let used = 0;
  return materials.map((material) => {
    const count = quads.counts[material] + (shapes?.get(material)?.faces.length ?? 0);
    const mesh = emptyMesh(material, count, buffer, used, surface);
    used += quadBytes * count;
    writeMesh(mesh, surface);
    const { emits } = table.all[material];
    if (emits !== undefined) brighten(mesh, emits);
    return mesh;
  });
}

function emptyMesh(
  material: number,
  quads: number,
  buffer: ArrayBuffer,
  at: number,
  { withOcclusion, withLight }: Surface,
): Mesh {
  const mesh: Mesh = {
    material,
    positions: new Float32Array(buffer, at, 12 * quads),
    normals: new Float32Array(buffer, at + 48 * quads, 12 * quads),
    uvs: new Float32Array(buffer, at + 96 * quads, 8 * quads),
    indices: new Uint32Array(buffer, at + 128 * quads, 6 * quads),
    sideStart: 0,
    bottomStart: 0,
    light: withOcclusion ? new Float32Array(buffer, at + 152 * quads, 4 * quads) : undefined,
  };
  if (withLight) {
    mesh.lightUvs = new Float32Array(buffer, at + (withOcclusion ? 168 : 152) * quads, 8 * quads);
  }
  return mesh;
}

/** In each group the cubes come first, and then the shapes. Only a fluid can have both. */
function writeMesh(mesh: Mesh, { quads, shapes, shading, origin }: Surface): void {
  const faces = shapes?.get(mesh.material);
  const shapeCounts = faces?.groupCounts ?? NO_SHAPES;
  const tops = shapeCounts[TOP_GROUP];
  const skips = faces ? [0, tops, tops + shapeCounts[SIDE_GROUP]] : NO_SHAPES;
  writeCubes(mesh, quads, skips, origin);
  if (shading) writeCubeShades(mesh, quads, skips, shading);
  if (!faces) return;

  // So far the starts count only cubes.
  const sideStart = mesh.sideStart / 6 + skips[SIDE_GROUP];
  const bottomStart = mesh.bottomStart / 6 + skips[BOTTOM_GROUP];
  const ends = [sideStart, bottomStart, mesh.indices.length / 6];
  writeShapes(mesh, faces, ends.map((end, group) => end - shapeCounts[group]), origin, shading);
  mesh.sideStart = 6 * sideStart;
  mesh.bottomStart = 6 * bottomStart;
}

/** A block that gives light has no dark corners, and at least its own light. */
function brighten({ light, lightUvs }: MeshData, emits: number): void {
  light?.fill(1);
  if (!lightUvs) return;
  const least = lightUvOf(emits * STEPS_PER_LEVEL);
  for (let at = 0; at < lightUvs.length; at += 2) lightUvs[at] = Math.max(lightUvs[at], least);
}
