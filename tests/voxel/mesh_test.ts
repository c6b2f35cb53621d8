import {
  meshChunk,
  type MeshData,
  type MeshOptions,
  type Vec3,
  type VoxelWorld,
} from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { apply, check, edits, forEachVoxel, materials, terrainSeed, worldOf } from "./worlds.ts";

const meshAll = (blocks: VoxelWorld, options: MeshOptions) =>
  blocks.chunks().flatMap((chunk) => meshChunk(blocks, chunk, options));
const vectorAt = (values: Float32Array, vertex: number) =>
  [...values.subarray(3 * vertex, 3 * vertex + 3)] as Vec3;
const moved = (point: Vec3, axis: number, by: number) => point.with(axis, point[axis] + by) as Vec3;

/** One number for a voxel's face of a material. */
function faceKey([x, y, z]: Vec3, axis: number, sign: number, material: number): number {
  return x | y << 5 | z << 10 | axis << 15 | (sign + 1) << 17 | material << 19;
}

function facesByRule(blocks: VoxelWorld): number[] {
  const faces: number[] = [];
  forEachVoxel((x, y, z) => {
    const material = blocks.get(x, y, z);
    for (let side = 0; side < 6 && material !== 0; side++) {
      const axis = side >> 1;
      const sign = side & 1 ? 1 : -1;
      const other = blocks.get(
        axis === 0 ? x + sign : x,
        axis === 1 ? y + sign : y,
        axis === 2 ? z + sign : z,
      );
      if (materials.all[other].transparent && other !== material) {
        faces.push(faceKey([x, y, z], axis, sign, material));
      }
    }
  });
  return faces.sort((a, b) => a - b);
}

/** The unit faces that a mesh covers, once its quads' winding, area and UVs have been checked. */
function facesOf(
  { material, positions, normals, uvs, indices, sideStart, bottomStart }: MeshData,
): number[] {
  const faces: number[] = [];
  for (let at = 0; at < indices.length; at += 6) {
    const vertices = [...new Set(indices.subarray(at, at + 6))];
    const normal = vectorAt(normals, indices[at]);
    const corners = vertices.map((vertex) => vectorAt(positions, vertex));
    const axis = normal.findIndex((part) => part !== 0);
    const sign = normal[axis];
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const [min, max] = [Math.min, Math.max].map((pick) =>
      [0, 1, 2].map((each) => pick(...corners.map((corner) => corner[each]))) as Vec3
    );
    const area = (max[u] - min[u]) * (max[v] - min[v]);
    assert(vertices.length === 4 && min[axis] === max[axis]);
    assert(normal[1] === (at < sideStart ? 1 : at < bottomStart ? 0 : -1));
    for (const first of [at, at + 3]) {
      const [a, b, c] = [...indices.subarray(first, first + 3)];
      const [p, q, r] = [a, b, c].map((vertex) => vectorAt(positions, vertex));
      assert(
        sign * ((q[u] - p[u]) * (r[v] - p[v]) - (q[v] - p[v]) * (r[u] - p[u])) === area,
        "a triangle faces inwards",
      );
      const uv = (vertex: number, part: number) => uvs[2 * vertex + part] - uvs[2 * a + part];
      assert(
        uv(b, 0) * uv(c, 1) - uv(b, 1) * uv(c, 0) === area,
        "a texture is mirrored or stretched",
      );
      assert(
        axis === 1 || (uv(b, 1) === q[1] - p[1] && uv(c, 1) === r[1] - p[1]),
        "a side's texture is not upright",
      );
    }
    const voxel = moved(min, axis, sign > 0 ? -1 : 0);
    for (voxel[u] = min[u]; voxel[u] < max[u]; voxel[u]++) {
      for (voxel[v] = min[v]; voxel[v] < max[v]; voxel[v]++) {
        faces.push(faceKey(voxel, axis, sign, material));
      }
    }
  }
  return faces;
}

Deno.test("merged and unmerged meshes cover just the faces that show, wound outwards", () =>
  check(
    10,
    fc.property(terrainSeed, edits(25), (seed, made) => {
      const blocks = worldOf(seed, made);
      const expected = facesByRule(blocks);
      for (const options of [{}, { merge: false }, { ambientOcclusion: true }]) {
        const meshes = meshAll(blocks, options);
        const quads = meshes.reduce((count, { indices }) => count + indices.length / 6, 0);
        assertEquals(meshes.flatMap(facesOf).sort((a, b) => a - b), expected);
        assert(
          "merge" in options ? quads === expected.length : quads < expected.length || quads < 60,
        );
      }
    }),
  ));

Deno.test("a vertex's light goes by the opaque blocks around it, and merging changes none", () =>
  check(
    5,
    fc.property(terrainSeed, edits(25), (seed, made) => {
      const blocks = worldOf(seed, made);
      const opaque = (point: Vec3) => Number(!materials.all[blocks.get(...point)].transparent);
      for (const { positions, normals, light } of meshAll(blocks, { ambientOcclusion: true })) {
        for (let first = 0; first < light!.length; first += 4) {
          const normal = vectorAt(normals, first);
          const axis = normal.findIndex((part) => part !== 0);
          const u = (axis + 1) % 3;
          const v = (axis + 2) % 3;
          const corners = [0, 1, 2, 3].map((corner) => vectorAt(positions, first + corner));
          const [start, , end] = corners;
          const lightAt = (point: Vec3) => {
            const outU = point[u] === Math.max(start[u], end[u]) ? 1 : -1;
            const outV = point[v] === Math.max(start[v], end[v]) ? 1 : -1;
            const front = moved(
              moved(moved(point, axis, normal[axis] > 0 ? 0 : -1), u, outU > 0 ? -1 : 0),
              v,
              outV > 0 ? -1 : 0,
            );
            const sides = opaque(moved(front, u, outU)) + opaque(moved(front, v, outV));
            return Math.fround(
              1 - (sides === 2 ? 3 : sides + opaque(moved(moved(front, u, outU), v, outV))) / 3,
            );
          };
          const lights = [...light!.subarray(first, first + 4)];
          assertEquals(lights, corners.map(lightAt));
          // Along an edge of more than one block, the light must not vary, or it would be smeared.
          corners.forEach((corner, index) => {
            const next = (index + 1) & 3;
            const length = Math.abs(corner[u] - corners[next][u] + corner[v] - corners[next][v]);
            assert(length === 1 || lights[index] === lights[next]);
          });
        }
      }
    }),
  ));

Deno.test("meshing only the changed surfaces equals meshing everything", () =>
  check(
    30,
    fc.property(
      terrainSeed,
      fc.array(edits(3), { maxLength: 6 }),
      fc.boolean(),
      (seed, batches, ambientOcclusion) => {
        const blocks = worldOf(seed);
        const mesh = (chunk: { x: number; y: number; z: number }) =>
          [JSON.stringify(chunk), meshChunk(blocks, chunk, { ambientOcclusion })] as const;
        const kept = new Map(blocks.chunks().map(mesh));
        for (const batch of batches) {
          for (const edit of batch) apply(blocks, edit);
          for (const chunk of blocks.drainChanges().surfaces) kept.set(...mesh(chunk));
          assertEquals(kept, new Map(blocks.chunks().map(mesh)));
        }
      },
    ),
  ));
