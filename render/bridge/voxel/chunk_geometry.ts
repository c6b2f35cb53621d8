import type { MeshData, VoxelMaterial, VoxelMaterials } from "@basalt/voxel";
import { writeLinear } from "../color/linear.ts";
import { BufferAttribute, BufferGeometry, type Material } from "../three.ts";

/** How bright a corner is that ambient occlusion darkens most. */
const DARKEST = 0.3;
const WHITE = 0xffffff;

/** Some of a mesh's quads, as a range of its indices. */
interface Run {
  readonly data: MeshData;
  readonly start: number;
  readonly end: number;
  readonly color: number;
}

/** Joins a chunk's faces into one geometry for each three.js material. Colours are in the vertices, so many blocks share one. */
export function chunkGeometries(
  meshes: readonly MeshData[],
  table: VoxelMaterials,
  materialFor: (block: VoxelMaterial, texture: string | undefined) => Material,
): Map<Material, BufferGeometry> {
  const runs = new Map<Material, Run[]>();
  for (const data of meshes) {
    const block = table.get(data.material);
    const { top, side, bottom } = block.textures;
    const ends = [0, data.sideStart, data.bottomStart, data.indices.length];
    [top, side, bottom].forEach((texture, face) => {
      const start = ends[face];
      const end = ends[face + 1];
      const color = texture === undefined ? block.color : WHITE;
      if (start === end) return;
      const material = materialFor(block, texture);
      runs.set(material, [...runs.get(material) ?? [], { data, start, end, color }]);
    });
  }
  return new Map([...runs].map(([material, its]) => [material, join(its)]));
}

function join(runs: readonly Run[]): BufferGeometry {
  const quads = runs.reduce((sum, { start, end }) => sum + (end - start) / 6, 0);
  const [positions, normals, colors] = [0, 1, 2].map(() => new Float32Array(12 * quads));
  const uvs = new Float32Array(8 * quads);
  const indices = new Uint32Array(6 * quads);
  let vertex = 0;
  let index = 0;
  for (const { data, start, end, color } of runs) {
    // Each quad has six indices and four vertices of its own, in the same order.
    const first = start / 6 * 4;
    const last = end / 6 * 4;
    positions.set(data.positions.subarray(3 * first, 3 * last), 3 * vertex);
    normals.set(data.normals.subarray(3 * first, 3 * last), 3 * vertex);
    uvs.set(data.uvs.subarray(2 * first, 2 * last), 2 * vertex);
    for (let at = start; at < end; at++) indices[index++] = data.indices[at] - first + vertex;
    for (let at = first; at < last; at++) {
      writeLinear(color, colors, 3 * vertex++, DARKEST + (1 - DARKEST) * (data.light?.[at] ?? 1));
    }
  }
  return new BufferGeometry().setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setAttribute("color", new BufferAttribute(colors, 3));
}
