import { BIT_AXIS, ROW_AXIS } from "./faces.ts";
import type { MeshData } from "./mesh_data.ts";
import { lightUvOf, type Shading } from "./shading.ts";
import type { ShapeFaces } from "./shape_faces.ts";
import type { ShapeFace } from "./shape_model.ts";
import { SAMPLE_STRIDE, sampleOf } from "./surroundings.ts";

/** Writes shapes' faces into a mesh. `nextQuads` has the place of each group's first, and is used up. */
export function writeShapes(
  mesh: MeshData,
  { faces, voxels }: ShapeFaces,
  nextQuads: number[],
  origin: readonly number[],
  shading: Shading | undefined,
): void {
  const { positions, normals, uvs, indices } = mesh;
  for (let index = 0; index < faces.length; index++) {
    const face = faces[index];
    const x = voxels[index] >> 4 & 15;
    const y = voxels[index] & 15;
    const z = voxels[index] >> 8;
    const quad = nextQuads[face.group]++;
    for (let from = 0, to = 12 * quad; from < 12; from += 3, to += 3) {
      positions[to] = origin[0] + x + face.positions[from];
      positions[to + 1] = origin[1] + y + face.positions[from + 1];
      positions[to + 2] = origin[2] + z + face.positions[from + 2];
      normals[to] = face.normal[0];
      normals[to + 1] = face.normal[1];
      normals[to + 2] = face.normal[2];
    }
    for (let at = 0; at < 8; at++) uvs[8 * quad + at] = face.uvs[at];
    const turn = face.isAnticlockwise ? 1 : 3;
    const at = 6 * quad;
    indices[at] = indices[at + 3] = 4 * quad;
    indices[at + 1] = 4 * quad + turn;
    indices[at + 2] = indices[at + 4] = 4 * quad + 2;
    indices[at + 5] = 4 * quad + 4 - turn;
    if (shading) writeShade(mesh, quad, face, sampleOf(x, y, z), shading);
  }
}

/** Each vertex gets what a cube's face would have at that place. */
function writeShade(
  { light, lightUvs }: MeshData,
  quad: number,
  { positions, direction, frontOffset }: ShapeFace,
  sample: number,
  shading: Shading,
): void {
  const bitAxis = BIT_AXIS[direction];
  const rowAxis = ROW_AXIS[direction];
  const shade = shading.measure(
    sample + frontOffset,
    SAMPLE_STRIDE[bitAxis],
    SAMPLE_STRIDE[rowAxis],
  );
  const occlusion = shading.occlusions[shade];
  const low = shading.lights[2 * shade];
  const high = shading.lights[2 * shade + 1];
  for (let corner = 0; corner < 4; corner++) {
    const vertex = 4 * quad + corner;
    const bit = positions[3 * corner + bitAxis];
    const row = positions[3 * corner + rowAxis];
    if (light) {
      const start = mix(occlusion & 3, occlusion >> 2 & 3, bit);
      const end = mix(occlusion >> 6, occlusion >> 4 & 3, bit);
      light[vertex] = 1 - mix(start, end, row) / 3;
    }
    for (let channel = 0; lightUvs && channel < 2; channel++) {
      const shift = 8 * channel;
      const start = mix(low >> shift & 0xff, low >> shift + 16 & 0xff, bit);
      const end = mix(high >> shift + 16 & 0xff, high >> shift & 0xff, bit);
      lightUvs[2 * vertex + channel] = lightUvOf(mix(start, end, row));
    }
  }
}

function mix(start: number, end: number, share: number): number {
  return start + (end - start) * share;
}
