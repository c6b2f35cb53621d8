import {
  type ChunkCoord,
  meshChunk,
  type MeshData,
  type MeshOptions,
  type Vec3,
  type VoxelWorld,
} from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import {
  ALL_NAMES,
  CELLS,
  eachPoint,
  facesByRule,
  keyOf,
  materials,
  moved,
  randomWorld,
  shadeByRule,
} from "./naive_mesh.ts";
import { RUNS } from "./worlds.ts";

const SHADED = { ambientOcclusion: true, light: true };
const seeds = (count: number) => Array.from({ length: count * RUNS }, (_, seed) => seed);

function chunksAround(x = 0, z = 0): ChunkCoord[] {
  const chunks: ChunkCoord[] = [];
  eachPoint([-1, 0, -1], [1, 2, 1], (at) => {
    chunks.push({ x: x / 16 + at[0], y: at[1], z: z / 16 + at[2] });
  });
  return chunks;
}

const meshAll = (blocks: VoxelWorld, options: MeshOptions) =>
  chunksAround().flatMap((chunk) => meshChunk(blocks, chunk, options));
const vectorAt = (values: Float32Array, vertex: number) =>
  [...values.subarray(3 * vertex, 3 * vertex + 3)] as Vec3;

interface Quad {
  readonly mesh: MeshData;
  readonly vertices: readonly number[];
  readonly min: Vec3;
  readonly max: Vec3;
  readonly axis: number;
  readonly sign: number;
}

/** The quads of all but crosses, once their group, winding and UVs have been checked. */
function quadsOf(mesh: MeshData): Quad[] {
  const { positions, normals, uvs, indices, sideStart, bottomStart } = mesh;
  if (materials.all[mesh.material].shape === "cross") return [];
  return Array.from({ length: indices.length / 6 }, (_, quad) => {
    const at = 6 * quad;
    const vertices = [0, 1, 2, 3].map((corner) => 4 * quad + corner);
    assertEquals([...new Set(indices.subarray(at, at + 6))].sort((a, b) => a - b), vertices);
    const normal = vectorAt(normals, vertices[0]);
    const axis = normal.findIndex((part) => part !== 0);
    const sign = normal[axis];
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const min = vectorAt(positions, vertices[0]);
    const max = vectorAt(positions, vertices[2]);
    const area = (max[u] - min[u]) * (max[v] - min[v]);
    assert(area > 0 && min[axis] === max[axis]);
    assert(normal[1] === (at < sideStart ? 1 : at < bottomStart ? 0 : -1), "in the wrong group");
    for (const first of [at, at + 3]) {
      const [p, q, r] = [...indices.subarray(first, first + 3)].map((each) =>
        vectorAt(positions, each)
      );
      const turn = (q[u] - p[u]) * (r[v] - p[v]) - (q[v] - p[v]) * (r[u] - p[u]);
      assert(sign * turn === area, "a triangle faces inwards");
    }
    // Every face shows the part of the texture that a cube has there.
    const offsets = vertices.map((vertex) => {
      const [x, y, z] = vectorAt(positions, vertex);
      const wanted = [[-sign * z, y], [x, -sign * z], [sign * x, y]][axis];
      return wanted.map((value, part) => uvs[2 * vertex + part] - value);
    });
    assert(offsets[0].every(Number.isInteger) && new Set(offsets.map(String)).size === 1);
    return { mesh, vertices, min, max, axis, sign };
  });
}

function cellFacesOf({ mesh, min, max, axis, sign }: Quad): string[] {
  const keys: string[] = [];
  const inCells = (point: Vec3) => point.map((at) => at * CELLS) as Vec3;
  const behind = sign > 0 ? -1 : 0;
  eachPoint(moved(inCells(min), axis, behind), moved(inCells(max), axis, behind + 1), (cell) => {
    keys.push(keyOf(mesh.material, cell, axis, sign));
  });
  return keys;
}

Deno.test("meshes cover just what shows of the boxes that blockAt gives, each part once", () => {
  for (const seed of seeds(4)) {
    const blocks = randomWorld(seed, ALL_NAMES);
    const expected = facesByRule(blocks);
    assert(expected.length > 5000);
    for (const options of [{}, { merge: false }, SHADED]) {
      const faces = meshAll(blocks, options).flatMap(quadsOf).flatMap(cellFacesOf);
      assertEquals(faces.sort(), expected);
    }
  }
});

Deno.test("the surface of one material is closed, and holds the volume of its boxes", () => {
  for (const name of ["water", "oil", "slab", "stairs", "glass_stairs", "chair"]) {
    for (const seed of seeds(1)) {
      const blocks = randomWorld(seed, [name]);
      // In a closed surface, each edge of a cell is walked as often in one direction as in the other.
      const balances = new Map<string, number>();
      let volume = 0;
      for (const { min, max, axis, sign } of meshAll(blocks, {}).flatMap(quadsOf)) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        const edges = [[u, min, 1], [v, min, -1], [u, max, -1], [v, max, 1]] as const;
        for (const [along, corner, way] of edges) {
          for (let at = min[along]; at < max[along]; at += 1 / CELLS) {
            const key = `${along} ${corner.with(along, at)}`;
            balances.set(key, (balances.get(key) ?? 0) + sign * way);
          }
        }
        if (axis === 1) volume += sign * min[1] * (max[u] - min[u]) * (max[v] - min[v]);
      }
      assertEquals([...balances].filter(([, balance]) => balance !== 0), []);
      assert(volume > 10);
      eachPoint([-4, 12, -4], [7, 23, 7], (voxel) => {
        for (const { min, max } of blocks.blockAt(...voxel).boxes) {
          volume -= (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);
        }
      });
      assertEquals(volume, 0);
    }
  }
});

/** Checks the corners of each block's part of a quad, whose shade is mixed from the quad's own corners. */
function checkShade(blocks: VoxelWorld, { mesh, vertices, min, max, axis, sign }: Quad): void {
  const { emits } = materials.all[mesh.material];
  const plane = [(axis + 1) % 3, (axis + 2) % 3];
  const corners = vertices.map((vertex) => vectorAt(mesh.positions, vertex));
  const shades = vertices.map((vertex) => [
    mesh.light?.[vertex] ?? NaN,
    16 * mesh.lightUvs![2 * vertex] - 0.5,
    16 * mesh.lightUvs![2 * vertex + 1] - 0.5,
  ]);
  const level = sign > 0 ? Math.floor(min[axis]) : Math.ceil(min[axis]) - 1;
  const start = min.map(Math.floor).with(axis, level) as Vec3;
  eachPoint(start, max.map(Math.ceil).with(axis, level + 1) as Vec3, (front) => {
    for (let corner = 0; corner < 4; corner++) {
      const point: Vec3 = [...min];
      plane.forEach((along, bit) => {
        const at = front[along] + (corner >> bit & 1);
        point[along] = Math.min(Math.max(at, min[along]), max[along]);
      });
      const wanted = shadeByRule(blocks, front, axis, point);
      if (emits) wanted.splice(0, 2, 1, Math.max(emits, wanted[1]));
      const weights = corners.map((each) =>
        plane.reduce(
          (weight, along) =>
            weight * (1 - Math.abs(each[along] - point[along]) / (max[along] - min[along])),
          1,
        )
      );
      for (let part = mesh.light ? 0 : 1; part < 3; part++) {
        const mixed = weights.reduce((sum, weight, at) => sum + weight * shades[at][part], 0);
        assertAlmostEquals(mixed, wanted[part], 1e-5, `part ${part} of the shade at ${point}`);
      }
    }
  });
}

Deno.test("light and occlusion at each block's corners are the naive mesher's, merged or not", () => {
  for (const seed of seeds(3)) {
    const blocks = randomWorld(seed, seed % 3 ? ALL_NAMES : ["stone", "stone", "torch", "water"]);
    // A roof makes the sky light vary, and has faces that merge.
    blocks.fillBox([-7, 23, -7], [8, 24, 8], "stone");
    for (const options of [SHADED, { light: true }]) {
      const quads = meshAll(blocks, options).flatMap(quadsOf);
      for (const quad of quads) checkShade(blocks, quad);
      assert(quads.some(({ min, max }) => max[0] - min[0] > 1));
    }
  }
});

Deno.test("local meshes are the same at the origin, at 1,000 km and near the limit", () => {
  const localMeshes = (x: number, z: number) => {
    const blocks = randomWorld(1, ALL_NAMES, x, z);
    return chunksAround(x, z).map((chunk) => meshChunk(blocks, chunk, { ...SHADED, local: true }));
  };
  const atOrigin = localMeshes(0, 0);
  assertEquals(localMeshes(1_000_000, -1_000_000), atOrigin);
  assertEquals(localMeshes(-2_097_120, 2_097_120), atOrigin);

  const far = randomWorld(1, ALL_NAMES, -1_000_000, 1_000_000);
  chunksAround(-1_000_000, 1_000_000).forEach((chunk, index) => {
    const corner = [16 * chunk.x, 16 * chunk.y, 16 * chunk.z];
    const shifted = atOrigin[index].map((mesh) => ({
      ...mesh,
      positions: mesh.positions.map((at, part) => at + corner[part % 3]),
    }));
    assertEquals(meshChunk(far, chunk, SHADED), shifted);
  });
});

Deno.test("meshing only the changed surfaces equals meshing from scratch, with shapes and fluids", () => {
  const blocks = randomWorld(2, ALL_NAMES);
  const other = randomWorld(3, ALL_NAMES);
  const mesh = (chunk: ChunkCoord) =>
    [JSON.stringify(chunk), meshChunk(blocks, chunk, { ambientOcclusion: true })] as const;
  const kept = new Map(chunksAround().map(mesh));
  blocks.drainChanges();
  eachPoint([-2, 15, -1], [2, 17, 1], (voxel) => {
    const { material, facing, level } = other.blockAt(...voxel);
    blocks.edit(...voxel, material.id, { facing, level });
    for (const chunk of blocks.drainChanges().surfaces) kept.set(...mesh(chunk));
    assertEquals(kept, new Map(chunksAround().map(mesh)));
  });
});
