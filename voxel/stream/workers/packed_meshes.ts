/**
 * Receiving a message costs time for each object and typed array in it, and a column has dozens. So a
 * column's meshes travel as one buffer of 32-bit words. For each chunk it has the number of meshes,
 * and then each mesh as a header and its arrays.
 *
 * @module
 */
import type { MeshOptions } from "../../mesh/mesh_chunk.ts";
import type { MeshData } from "../../mesh/mesh_data.ts";

function headerOf({ material, positions, indices, sideStart, bottomStart }: MeshData): number[] {
  return [material, positions.length / 3, indices.length, sideStart, bottomStart];
}

function arraysOf({ positions, normals, uvs, indices, light, lightUvs }: MeshData): Uint32Array[] {
  return [positions, normals, uvs, indices, light, lightUvs]
    .filter((array) => array !== undefined)
    .map(({ buffer, byteOffset, length }) => new Uint32Array(buffer, byteOffset, length));
}

export function packMeshes(chunks: readonly (readonly MeshData[])[]): ArrayBuffer {
  const parts = chunks.flatMap((meshes) => [
    [meshes.length],
    ...meshes.flatMap((mesh) => [headerOf(mesh), ...arraysOf(mesh)]),
  ]);
  const words = new Uint32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let used = 0;
  for (const part of parts) {
    words.set(part, used);
    used += part.length;
  }
  return words.buffer;
}

/** Gives each chunk's meshes as views of the buffer. `options` are those that they were made with. */
export function unpackMeshes(buffer: ArrayBuffer, options: MeshOptions): MeshData[][] {
  const words = new Uint32Array(buffer);
  let used = 0;

  function skip(length: number): number {
    used += length;
    return 4 * (used - length);
  }

  function readFloats(length: number): Float32Array {
    return new Float32Array(buffer, skip(length), length);
  }

  function readMesh(): MeshData {
    const material = words[used++];
    const vertexCount = words[used++];
    const indexCount = words[used++];
    const sideStart = words[used++];
    const bottomStart = words[used++];
    const mesh = {
      material,
      positions: readFloats(3 * vertexCount),
      normals: readFloats(3 * vertexCount),
      uvs: readFloats(2 * vertexCount),
      indices: new Uint32Array(buffer, skip(indexCount), indexCount),
      sideStart,
      bottomStart,
      light: options.ambientOcclusion ? readFloats(vertexCount) : undefined,
    };
    return options.light ? Object.assign(mesh, { lightUvs: readFloats(2 * vertexCount) }) : mesh;
  }

  const chunks: MeshData[][] = [];
  while (used < words.length) {
    const meshes: MeshData[] = [];
    for (let left = words[used++]; left > 0; left--) meshes.push(readMesh());
    chunks.push(meshes);
  }
  return chunks;
}
