// Each run meshes every chunk. greedy-mesher only merges faces into rectangles, so it is timed
// twice. The first case runs it alone, on precomputed masks. The second adds our code to find the
// faces and fill arrays that must exactly equal Basalt's. It has no ambient occlusion, which
// Basalt's renderer turns on. A second group times what light adds to that.
import { type ChunkCoord, meshChunk, type MeshData, type VoxelWorld } from "@basalt/voxel";
import compileMesher from "greedy-mesher";
import { deepStrictEqual } from "node:assert";
import { type BenchCase, compare, sum } from "./harness.ts";
import {
  eachVoxel,
  flatCopy,
  flatIndex,
  makeWorld,
  STEP_X,
  STEP_Z,
  TERRAINS,
} from "./voxel_worlds.ts";

type Mesher = (chunk: ChunkCoord) => MeshData[];

/** Each direction's normal, and the axes of its masks, in the order that Basalt lists faces. */
const SIDES = [
  { axis: 1, sign: 1, across: 0, down: 2, turn: 3 },
  { axis: 0, sign: 1, across: 1, down: 2, turn: 1 },
  { axis: 0, sign: -1, across: 1, down: 2, turn: 3 },
  { axis: 2, sign: 1, across: 1, down: 0, turn: 3 },
  { axis: 2, sign: -1, across: 1, down: 0, turn: 1 },
  { axis: 1, sign: -1, across: 0, down: 2, turn: 1 },
];

// The material of each visible face, by side, plane, row and column. All 0 between chunks.
const masks = new Uint16Array(6 * 4096);
const usedPlanes = new Int32Array(6);
/** One plane of `masks`, as an ndarray. */
const slice = { data: masks, shape: [16, 16], stride: [1, 16], offset: 0 };
// Six numbers for each quad: material, plane, left, top, width and height.
const quads = new Int32Array(6 * masks.length);
let quadsEnd = 0;
const QUAD_BYTES = 152;

const mergeSlice: (array: typeof slice, plane: number) => void = compileMesher({
  order: [0, 1],
  extraArgs: 1,
  append(left: number, top: number, right: number, bottom: number, id: number, plane: number) {
    quads[quadsEnd] = id;
    quads[quadsEnd + 1] = plane;
    quads[quadsEnd + 2] = left;
    quads[quadsEnd + 3] = top;
    quads[quadsEnd + 4] = right - left;
    quads[quadsEnd + 5] = bottom - top;
    quadsEnd += 6;
  },
});

function mark(side: number, plane: number, row: number, column: number, id: number): void {
  masks[side << 12 | plane << 8 | row << 4 | column] = id;
  usedPlanes[side] |= 1 << plane;
}

/** One pass fills all six sides' masks, which beats a pass for each slice. */
function findFaces(cells: Uint16Array, isClear: Uint8Array, corner: number): void {
  for (let z = 0; z < 16; z++) {
    for (let x = 0; x < 16; x++) {
      for (let y = 0, at = corner + z * STEP_Z + x * STEP_X; y < 16; y++, at++) {
        const id = cells[at];
        if (id === 0) continue;
        let next: number;
        if ((next = cells[at + 1]) !== id && isClear[next] === 1) mark(0, y, z, x, id);
        if ((next = cells[at + STEP_X]) !== id && isClear[next] === 1) mark(1, x, z, y, id);
        if ((next = cells[at - STEP_X]) !== id && isClear[next] === 1) mark(2, x, z, y, id);
        if ((next = cells[at + STEP_Z]) !== id && isClear[next] === 1) mark(3, z, x, y, id);
        if ((next = cells[at - STEP_Z]) !== id && isClear[next] === 1) mark(4, z, x, y, id);
        if ((next = cells[at - 1]) !== id && isClear[next] === 1) mark(5, y, z, x, id);
      }
    }
  }
}

function mergeFaces(): void {
  quadsEnd = 0;
  for (let plane = 0; plane < 6 * 16; plane++) {
    if ((usedPlanes[plane >> 4] >> (plane & 15) & 1) === 0) continue;
    slice.offset = plane << 8;
    mergeSlice(slice, plane);
    masks.fill(0, slice.offset, slice.offset + 256);
  }
  usedPlanes.fill(0);
}

function layOut(
  material: number,
  count: number,
  origin: readonly number[],
  buffer: ArrayBuffer,
  offset: number,
): MeshData {
  const positions = new Float32Array(buffer, offset, 12 * count);
  const normals = new Float32Array(buffer, offset + 48 * count, 12 * count);
  const uvs = new Float32Array(buffer, offset + 96 * count, 8 * count);
  const indices = new Uint32Array(buffer, offset + 128 * count, 6 * count);
  let sideStart = 0;
  let bottomStart = 0;
  for (let from = 0, quad = 0; quad < count; from += 6) {
    if (quads[from] !== material) continue;
    const side = quads[from + 1] >> 4;
    const { axis, sign, across, down, turn } = SIDES[side];
    const level = origin[axis] + (quads[from + 1] & 15) + (sign > 0 ? 1 : 0);
    const left = origin[across] + quads[from + 2];
    const top = origin[down] + quads[from + 3];
    const width = quads[from + 4], height = quads[from + 5];
    for (let corner = 0, at = 12 * quad; corner < 4; corner++, at += 3) {
      positions[at + axis] = level;
      positions[at + across] = corner === 1 || corner === 2 ? left + width : left;
      positions[at + down] = corner >= 2 ? top + height : top;
      normals[at + axis] = sign;
    }
    const isLevel = axis === 1;
    const u = 8 * quad + (isLevel ? 0 : 1);
    const v = 8 * quad + (isLevel ? 1 : 0) + (isLevel === (turn === 1) ? 4 : 0);
    uvs[u + 2] = uvs[u + 4] = width;
    uvs[v] = uvs[v + 2] = height;
    const first = 4 * quad;
    const at = 6 * quad++;
    indices[at] = indices[at + 3] = first;
    indices[at + 1] = first + turn;
    indices[at + 2] = indices[at + 4] = first + 2;
    indices[at + 5] = first + 4 - turn;
    if (side === 0) sideStart += 6;
    if (side !== 5) bottomStart += 6;
  }
  return { material, positions, normals, uvs, indices, sideStart, bottomStart, light: undefined };
}

function greedyMesher(blocks: VoxelWorld): Mesher {
  const cells = flatCopy(blocks, 0);
  const counts = new Int32Array(blocks.materials.all.length);
  const isClear = clearMaterials(blocks);
  // Like Basalt, it knows without looking which chunks are all air.
  const filled = new Set<number>();
  eachVoxel((x, y, z) => blocks.get(x, y, z) && filled.add(flatIndex(x & ~15, y & ~15, z & ~15)));
  return ({ x, y, z }) => {
    const corner = flatIndex(16 * x, 16 * y, 16 * z);
    const meshes: MeshData[] = [];
    if (!filled.has(corner)) return meshes;
    findFaces(cells, isClear, corner);
    mergeFaces();
    counts.fill(0);
    for (let at = 0; at < quadsEnd; at += 6) counts[quads[at]]++;
    // One buffer for the chunk, as Basalt has.
    const buffer = new ArrayBuffer(QUAD_BYTES * quadsEnd / 6);
    for (let id = 1, offset = 0; id < counts.length; offset += QUAD_BYTES * counts[id++]) {
      if (counts[id] > 0) {
        meshes.push(layOut(id, counts[id], [16 * x, 16 * y, 16 * z], buffer, offset));
      }
    }
    return meshes;
  };
}

/** Only the calls to the peer, one for each plane that has a face. */
function greedyMesherAlone(blocks: VoxelWorld): BenchCase {
  const cells = flatCopy(blocks, 0);
  const planes: (typeof slice)[][] = [];
  for (const { x, y, z } of blocks.chunks()) {
    findFaces(cells, clearMaterials(blocks), flatIndex(16 * x, 16 * y, 16 * z));
    const data = masks.slice();
    const offsets = Array.from({ length: 6 * 16 }, (_, plane) => plane << 8);
    const used = offsets.filter((offset) => data.subarray(offset, offset + 256).some(Boolean));
    planes.push(used.map((offset) => ({ ...slice, data, offset })));
    mergeFaces();
  }
  function merge(ofChunk: (typeof slice)[]): void {
    quadsEnd = 0;
    for (const plane of ofChunk) mergeSlice(plane, plane.offset >> 8);
  }
  function checksumOf(ofChunk: (typeof slice)[]): number {
    merge(ofChunk);
    let total = 0;
    for (let at = 0; at < quadsEnd; at += 6) total += quads[at] * quads[at + 4] * quads[at + 5];
    return total;
  }
  return { run: () => planes.forEach(merge), checksum: () => sum(planes.map(checksumOf)) };
}

function clearMaterials(blocks: VoxelWorld): Uint8Array {
  return Uint8Array.from(blocks.materials.all, ({ transparent }) => +transparent);
}

/** The checksum is the area of the faces, each weighted by its material's id. */
function meshCase(chunks: readonly ChunkCoord[], mesher: Mesher): BenchCase {
  let meshes: MeshData[][] = [];
  const checksumOf = ({ material, positions }: MeshData): number => {
    let area = 0;
    for (let at = 0; at < positions.length; at += 12) {
      const extent = (axis: number): number => positions[at + 6 + axis] - positions[at + axis] || 1;
      area += Math.abs(extent(0) * extent(1) * extent(2));
    }
    return material * area;
  };
  return {
    run: () => void (meshes = chunks.map((chunk) => mesher(chunk))),
    checksum: () => sum(meshes.flat().map(checksumOf)),
  };
}

function weighFaces(blocks: VoxelWorld): number {
  let total = 0;
  eachVoxel((x, y, z) => {
    const id = blocks.get(x, y, z);
    for (const { axis, sign } of SIDES) {
      const to = [x, y, z];
      to[axis] += sign;
      const next = blocks.materials.get(blocks.get(to[0], to[1], to[2]));
      if (next.transparent && next.id !== id) total += id;
    }
  });
  return total;
}

for (const [name, terrain] of Object.entries(TERRAINS)) {
  const blocks = makeWorld(terrain);
  const chunks = blocks.chunks();
  const faces = weighFaces(blocks);
  const ours: Mesher = (chunk) => meshChunk(blocks, chunk);
  const theirs = greedyMesher(blocks);
  for (const chunk of chunks) deepStrictEqual(theirs(chunk), ours(chunk));
  compare(`mesh 64x32x64, ${name}`, () => faces, {
    basalt: meshCase(chunks, ours),
    "basalt, occlusion": meshCase(
      chunks,
      (at) => meshChunk(blocks, at, { ambientOcclusion: true }),
    ),
    "greedy-mesher alone": greedyMesherAlone(blocks),
    "greedy-mesher + ours": meshCase(chunks, theirs),
  });
  // The runs that check the result also compute the light, so that is not timed.
  compare(`mesh with light, ${name}`, () => faces, {
    basalt: meshCase(
      chunks,
      (at) => meshChunk(blocks, at, { ambientOcclusion: true, light: true }),
    ),
    "occlusion alone": meshCase(chunks, (at) => meshChunk(blocks, at, { ambientOcclusion: true })),
  });
}
