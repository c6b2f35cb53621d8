import { AXIS, BIT_AXIS, BOTTOM, groupOf, isAnticlockwise, ROW_AXIS, SIGN, TOP } from "./faces.ts";
import type { Mesh, MeshData } from "./mesh_data.ts";
import type { Quads } from "./quads.ts";
import { lightUvOf, type Shading, STEPS_PER_LEVEL } from "./shading.ts";

/** What a vertex gets for each amount of occlusion, and for each amount of light. */
const OPENNESS = Float32Array.from([0, 1, 2, 3], (occlusion) => 1 - occlusion / 3);
const LIGHT_UVS = Float32Array.from(
  { length: 16 * STEPS_PER_LEVEL },
  (_, steps) => lightUvOf(steps),
);

/**
 * Fills a mesh from its end, a direction at a time. A quad's vertices go from the start of its bits and
 * rows, round by way of the bits' end. `skips` has how many shapes' faces go before the cubes of each group.
 */
export function writeCubes(
  mesh: Mesh,
  quads: Quads,
  skips: readonly number[],
  origin: readonly number[],
): void {
  const { material, positions, normals, uvs, indices } = mesh;
  const { shapes, previous } = quads;
  let left = quads.counts[material];
  let source = quads.lastQuads[material];
  while (left > 0) {
    // The masks on axes, places and `left` change no value. They tell the compiler that no sum can overflow.
    const direction = shapes[source] >> 20;
    const sign = SIGN[direction];
    const end = left;
    const skip = skips[groupOf(direction)] & 0xffff;
    const axis = AXIS[direction] & 3;
    const bitAxis = BIT_AXIS[direction] & 3;
    const rowAxis = ROW_AXIS[direction] & 3;
    const firstLevel = origin[axis] + (sign > 0 ? 1 : 0) << 8 >> 8;
    const firstBit = origin[bitAxis] << 8 >> 8;
    const firstRow = origin[rowAxis] << 8 >> 8;
    const isLevel = axis === 1;
    const turn = isAnticlockwise(direction) ? 1 : 3;
    // The rows run backwards where that keeps a texture from being mirrored.
    const widthUv = isLevel ? 2 : 3;
    const heightUv = (isLevel ? 1 : 0) + (isAnticlockwise(direction) === isLevel ? 4 : 0);

    for (; left > 0 && shapes[source] >> 20 === direction; source = previous[source]) {
      const shape = shapes[source];
      const quad = (--left & 0xffff) + skip;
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
export function writeCubeShades(
  { material, indices, light, lightUvs }: MeshData,
  quads: Quads,
  skips: readonly number[],
  { occlusions, lights }: Shading,
): void {
  const { shapes, shades, previous } = quads;
  let source = quads.lastQuads[material];
  for (let left = quads.counts[material]; left > 0; left--, source = previous[source]) {
    const quad = left - 1 + skips[groupOf(shapes[source] >> 20)] & 0x1ffff;
    const first = 4 * quad;
    const shade = shades[source];
    const occlusion = occlusions[shade];
    // How much darker the diagonal from the first vertex is than the other.
    let darker = (occlusion & 3) + (occlusion >> 4 & 3) - (occlusion >> 2 & 3) - (occlusion >> 6);
    if (light !== undefined) {
      light[first] = OPENNESS[occlusion & 3];
      light[first + 1] = OPENNESS[occlusion >> 2 & 3];
      light[first + 2] = OPENNESS[occlusion >> 4 & 3];
      light[first + 3] = OPENNESS[occlusion >> 6];
    }
    if (lightUvs !== undefined) {
      const darkerByLight = writeTwoCorners(lightUvs, 2 * first, lights[2 * shade]) +
        writeTwoCorners(lightUvs, 2 * first + 4, lights[2 * shade + 1]);
      darker ||= darkerByLight;
    }
    if (darker <= 0) continue;
    for (let at = 6 * quad; at < 6 * quad + 6; at++) indices[at] = first + (indices[at] + 1 & 3);
  }
}

/** Gives how much darker the first is than the second. */
function writeTwoCorners(lightUvs: Float32Array, at: number, corners: number): number {
  const block = corners & 0xff;
  const sky = corners >> 8 & 0xff;
  const nextBlock = corners >> 16 & 0xff;
  const nextSky = corners >>> 24;
  lightUvs[at] = LIGHT_UVS[block];
  lightUvs[at + 1] = LIGHT_UVS[sky];
  lightUvs[at + 2] = LIGHT_UVS[nextBlock];
  lightUvs[at + 3] = LIGHT_UVS[nextSky];
  return nextBlock + nextSky - block - sky;
}
