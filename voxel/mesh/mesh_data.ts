import { CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";
import { AXIS, BIT_AXIS, BOTTOM, EAST, NORTH, ROW_AXIS, SIGN, TOP } from "./faces.ts";
import type { Quads } from "./quads.ts";

/** The faces of one material in one chunk, as indexed triangles that wind anticlockwise from outside. */
export interface MeshData {
  /** The material's id. */
  readonly material: number;
  /** Three numbers for each vertex, in world space. */
  readonly positions: Float32Array;
  /** Three for each vertex. */
  readonly normals: Float32Array;
  /** Two for each vertex, in metres, so that a texture repeats on each block. On a side, v runs up. */
  readonly uvs: Float32Array;
  /** Three for each triangle: first those that face up, then the sides, then those that face down. */
  readonly indices: Uint32Array;
  /** Where the sides start in `indices`. */
  readonly sideStart: number;
  /** Where the faces that look down start in `indices`. */
  readonly bottomStart: number;
  /** With `ambientOcclusion`, the light at each vertex: from 1 in the open down to 0 in a corner. */
  readonly light: Float32Array | undefined;
  /**
   * With `light`, two for each vertex: its block light and its sky light, each as `(level + 0.5) / 16`.
   * Those are coordinates in a texture of 16 x 16 texels. A mesh made without `light` lacks this field.
   */
  readonly lightUvs?: Float32Array;
}

/** Lays quads out as a mesh for each material, by ascending id. */
export function buildMeshes(
  quads: Quads,
  chunk: ChunkCoord,
  withLight: boolean,
  withUvs: boolean,
): MeshData[] {
  // One buffer for the chunk, since making a buffer costs more than filling it.
  const quadBytes = 4 * (12 + 12 + 8 + 6 + (withLight ? 4 : 0));
  const buffer = new ArrayBuffer(quadBytes * quads.count);
  const origin = [chunk.x * CHUNK_SIZE, chunk.y * CHUNK_SIZE, chunk.z * CHUNK_SIZE];
  let used = 0;
  return quads.materials.sort((a, b) => a - b).map((material) => {
    const count = quads.counts[material];
    const mesh = emptyMesh(material, count, buffer, used, withLight);
    used += quadBytes * count;
    writeQuads(mesh, quads, origin);
    if (mesh.light !== undefined) writeLight(mesh, mesh.light, quads);
    if (withUvs) mesh.lightUvs = new Float32Array(8 * count).fill(15.5 / 16);
    return mesh;
  });
}

type Mesh = { -readonly [K in keyof MeshData]: MeshData[K] };

function emptyMesh(
  material: number,
  quads: number,
  buffer: ArrayBuffer,
  at: number,
  withLight: boolean,
): Mesh {
  return {
    material,
    positions: new Float32Array(buffer, at, 12 * quads),
    normals: new Float32Array(buffer, at + 48 * quads, 12 * quads),
    uvs: new Float32Array(buffer, at + 96 * quads, 8 * quads),
    indices: new Uint32Array(buffer, at + 128 * quads, 6 * quads),
    sideStart: 0,
    bottomStart: 0,
    light: withLight ? new Float32Array(buffer, at + 152 * quads, 4 * quads) : undefined,
  };
}

/**
 * Fills a mesh from its end, a direction at a time. A quad's vertices go from the start of its bits and
 * rows, round by way of the bits' end.
 */
function writeQuads(mesh: Mesh, quads: Quads, origin: readonly number[]): void {
  const { material, positions, normals, uvs, indices } = mesh;
  const { shapes, previous } = quads;
  let left = quads.counts[material];
  let source = quads.lastQuads[material];
  while (left > 0) {
    // The masks on axes, places and `left` change no value. They tell the compiler that no sum can overflow.
    const direction = shapes[source] >> 20;
    const sign = SIGN[direction];
    const end = left;
    const axis = AXIS[direction] & 3;
    const bitAxis = BIT_AXIS[direction] & 3;
    const rowAxis = ROW_AXIS[direction] & 3;
    const firstLevel = origin[axis] + (sign > 0 ? 1 : 0) << 8 >> 8;
    const firstBit = origin[bitAxis] << 8 >> 8;
    const firstRow = origin[rowAxis] << 8 >> 8;
    const isAnticlockwise = direction === EAST || direction === NORTH || direction === BOTTOM;
    const isLevel = axis === 1;
    const turn = isAnticlockwise ? 1 : 3;
    // The rows run backwards where that keeps a texture from being mirrored.
    const widthUv = isLevel ? 2 : 3;
    const heightUv = (isLevel ? 1 : 0) + (isAnticlockwise === isLevel ? 4 : 0);

    for (; left > 0 && shapes[source] >> 20 === direction; source = previous[source]) {
      const shape = shapes[source];
      const quad = --left & 0xffff;
      const bit = firstBit + (shape & 15);
      const width = (shape >> 8 & 15) + 1;
      const row = firstRow + (shape >> 4 & 15);
      const height = (shape >> 12 & 15) + 1;
      const level = firstLevel + (shape >> 16 & 15);
      let at = 12 * quad + axis;
      positions[at] =
        positions[at + 3] =
        positions[at + 6] =
        positions[at + 9] =
          level;
      normals[at] =
        normals[at + 3] =
        normals[at + 6] =
        normals[at + 9] =
          sign;
      at = 12 * quad + bitAxis;
      positions[at] = positions[at + 9] = bit;
      positions[at + 3] = positions[at + 6] = bit + width;
      at = 12 * quad + rowAxis;
      positions[at] = positions[at + 3] = row;
      positions[at + 6] = positions[at + 9] = row + height;
      at = 8 * quad;
      uvs[at + widthUv] = uvs[at + widthUv + 2] = width;
      uvs[at + heightUv] = uvs[at + heightUv + 2] = height;
      at = 6 * quad;
      indices[at] = indices[at + 3] = 4 * quad;
      indices[at + 1] = 4 * quad + turn;
      indices[at + 2] = indices[at + 4] = 4 * quad + 2;
      indices[at + 5] = 4 * quad + 4 - turn;
    }
    if (direction === TOP) mesh.sideStart = 6 * (end - left);
    if (direction !== BOTTOM) mesh.bottomStart += 6 * (end - left);
  }
}

/** It also cuts each quad along its lighter diagonal, so that a dark corner looks the same whichever it is. */
function writeLight({ material, indices }: Mesh, light: Float32Array, quads: Quads): void {
  let source = quads.lastQuads[material];
  for (let quad = quads.counts[material] - 1; quad >= 0; quad--, source = quads.previous[source]) {
    const shading = quads.shadings[source];
    const first = 4 * quad;
    for (let corner = 0; corner < 4; corner++) {
      light[first + corner] = 1 - (shading >> 2 * corner & 3) / 3;
    }
    if ((shading & 3) + (shading >> 4 & 3) <= (shading >> 2 & 3) + (shading >> 6)) continue;
    for (let at = 6 * quad; at < 6 * quad + 6; at++) indices[at] = first + (indices[at] + 1 & 3);
  }
}
