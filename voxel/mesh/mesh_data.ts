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
}

/** How many quads each material has, and then its place in the list of meshes. It is all 0 between calls. */
const byMaterial = new Uint16Array(65_536);

/** Lays quads out as a mesh for each material, by ascending id. */
export function buildMeshes(
  { count, shapes, looks }: Quads,
  chunk: ChunkCoord,
  withLight: boolean,
): MeshData[] {
  const materials: number[] = [];
  for (let quad = 0; quad < count; quad++) {
    if (byMaterial[looks[quad] & 0xffff]++ === 0) materials.push(looks[quad] & 0xffff);
  }
  // One buffer for the chunk, since making a buffer costs more than filling it.
  const quadBytes = 4 * (12 + 12 + 8 + 6 + (withLight ? 4 : 0)),
    buffer = new ArrayBuffer(quadBytes * count);
  let used = 0;
  const writers = materials.sort((a, b) => a - b).map((material, index) => {
    const quads = byMaterial[material], mesh = emptyMesh(material, quads, buffer, used, withLight);
    used += quadBytes * quads;
    byMaterial[material] = index;
    return new MeshWriter(mesh, chunk);
  });
  for (let quad = 0; quad < count; quad++) {
    writers[byMaterial[looks[quad] & 0xffff]].add(shapes[quad], looks[quad] >> 16);
  }
  for (const material of materials) byMaterial[material] = 0;
  return writers.map(({ mesh }) => mesh);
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

class MeshWriter {
  readonly #origin: readonly number[];
  #count = 0;

  constructor(readonly mesh: Mesh, { x, y, z }: ChunkCoord) {
    this.#origin = [x * CHUNK_SIZE, y * CHUNK_SIZE, z * CHUNK_SIZE];
  }

  /** Its vertices go from the start of its bits and rows, round by way of the bits' end. */
  add(shape: number, shading: number): void {
    const { mesh } = this,
      { positions, normals, light } = mesh,
      quad = this.#count++,
      origin = this.#origin;
    const direction = shape >> 20,
      axis = AXIS[direction],
      bitAxis = BIT_AXIS[direction],
      rowAxis = ROW_AXIS[direction];
    const width = (shape >> 8 & 15) + 1, height = (shape >> 12 & 15) + 1, sign = SIGN[direction];
    const level = origin[axis] + (shape >> 16 & 15) + (sign > 0 ? 1 : 0);
    const bit = origin[bitAxis] + (shape & 15), row = origin[rowAxis] + (shape >> 4 & 15);
    for (let corner = 0, at = 12 * quad; corner < 4; corner++, at += 3) {
      positions[at + axis] = level;
      positions[at + bitAxis] = bit + (corner === 1 || corner === 2 ? width : 0);
      positions[at + rowAxis] = row + (corner >= 2 ? height : 0);
      normals[at + axis] = sign;
      if (light !== undefined) light[4 * quad + corner] = 1 - (shading >> 2 * corner & 3) / 3;
    }
    const isAnticlockwise = direction === EAST || direction === NORTH || direction === BOTTOM;
    this.#addUvs(8 * quad, axis === 1, isAnticlockwise, width, height);
    this.#addTriangles(quad, isAnticlockwise, shading);
    if (direction === TOP) mesh.sideStart += 6;
    if (direction !== BOTTOM) mesh.bottomStart += 6;
  }

  /** The rows run backwards where that keeps a texture from being mirrored. */
  #addUvs(
    at: number,
    isLevel: boolean,
    isAnticlockwise: boolean,
    width: number,
    height: number,
  ): void {
    const { uvs } = this.mesh,
      alongBits = at + (isLevel ? 0 : 1),
      alongRows = at + (isLevel ? 1 : 0);
    const rowsEnd = isAnticlockwise === isLevel ? 4 : 0;
    uvs[alongBits + 2] = uvs[alongBits + 4] = width;
    uvs[alongRows + rowsEnd] = uvs[alongRows + rowsEnd + 2] = height;
  }

  /** Cut along the lighter diagonal, so that a dark corner looks the same whichever it is. */
  #addTriangles(quad: number, isAnticlockwise: boolean, shading: number): void {
    const { indices } = this.mesh, first = 4 * quad, at = 6 * quad, turn = isAnticlockwise ? 1 : 3;
    const pivot = (shading & 3) + (shading >> 4 & 3) > (shading >> 2 & 3) + (shading >> 6 & 3)
      ? 1
      : 0;
    indices[at] = indices[at + 3] = first + pivot;
    indices[at + 1] = first + (pivot + turn & 3);
    indices[at + 2] = indices[at + 4] = first + pivot + 2;
    indices[at + 5] = first + (pivot + 3 * turn & 3);
  }
}
