import type { MeshData, VoxelMaterial, VoxelMaterials } from "@basalt/voxel";
import { writeLinear } from "../color/linear.ts";
import { BufferAttribute, BufferGeometry, type Material } from "../three.ts";

/** How bright a corner is that ambient occlusion darkens most. */
const DARKEST = 0.3;
const WHITE = 0xffffff;

/** How bright each face of a block is where the scene's lights do not shade it. */
const FACE_SHADES = { x: 0.56, z: 0.74, top: 1, bottom: 0.42 };

/** Some of a mesh's quads, as a range of its indices. */
interface Run {
  readonly data: MeshData;
  readonly start: number;
  readonly end: number;
  readonly color: number;
  /** Whether its colours depend on the way that it faces. */
  readonly isShaded: boolean;
}

/** Whether a material shows the blocks' own light and none of the scene's. */
export function ignoresSceneLights(material: Material): boolean {
  return "isMeshBasicMaterial" in material && Reflect.get(material, "lightMap") !== null;
}

/** Joins a chunk's faces into one geometry for each three.js material. Colours are in the vertices, so many blocks share one. */
export function chunkGeometries(
  meshes: readonly MeshData[],
  table: VoxelMaterials,
  materialFor: (block: VoxelMaterial, texture: string | undefined) => Material,
): Map<Material, BufferGeometry> {
  const runs = new Map<Material, Run[]>();
  function addRun(data: MeshData, texture: string | undefined, start: number, end: number): void {
    if (start === end) return;
    const block = table.all[data.material];
    const material = materialFor(block, texture);
    const color = texture === undefined ? block.color : WHITE;
    const isShaded = ignoresSceneLights(material) && !block.emits && block.shape !== "cross";
    if (!runs.has(material)) runs.set(material, []);
    runs.get(material)!.push({ data, start, end, color, isShaded });
  }
  for (const data of meshes) {
    const { top, side, bottom } = table.all[data.material].textures;
    if (top === side && bottom === side) addRun(data, side, 0, data.indices.length);
    else {
      addRun(data, top, 0, data.sideStart);
      addRun(data, side, data.sideStart, data.bottomStart);
      addRun(data, bottom, data.bottomStart, data.indices.length);
    }
  }
  const geometries = new Map<Material, BufferGeometry>();
  for (const [material, its] of runs) geometries.set(material, join(its));
  return geometries;
}

function join(runs: readonly Run[]): BufferGeometry {
  const quads = runs.reduce((sum, { start, end }) => sum + (end - start) / 6, 0);
  const hasLight = runs[0].data.lightUvs !== undefined;
  // One buffer, since making a buffer costs more than filling it.
  const buffer = new ArrayBuffer(4 * quads * (hasLight ? 58 : 50));
  const positions = new Float32Array(buffer, 0, 12 * quads);
  const normals = new Float32Array(buffer, 48 * quads, 12 * quads);
  const colors = new Float32Array(buffer, 96 * quads, 12 * quads);
  const uvs = new Float32Array(buffer, 144 * quads, 8 * quads);
  const indices = new Uint32Array(buffer, 176 * quads, 6 * quads);
  const lightUvs = new Float32Array(buffer, 200 * quads);
  let quad = 0;
  for (const run of runs) {
    // Each quad has six indices and four vertices of its own, in the same order.
    const { data } = run;
    const first = run.start / 6;
    const last = run.end / 6;
    positions.set(data.positions.subarray(12 * first, 12 * last), 12 * quad);
    normals.set(data.normals.subarray(12 * first, 12 * last), 12 * quad);
    uvs.set(data.uvs.subarray(8 * first, 8 * last), 8 * quad);
    if (hasLight) lightUvs.set(data.lightUvs!.subarray(8 * first, 8 * last), 8 * quad);
    copyIndices(run, indices, quad);
    writeColors(run, colors, quad);
    quad += last - first;
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setAttribute("color", new BufferAttribute(colors, 3));
  return hasLight ? geometry.setAttribute("uv1", new BufferAttribute(lightUvs, 2)) : geometry;
}

function copyIndices({ data: { indices }, start, end }: Run, out: Uint32Array, quad: number): void {
  const offset = 4 * (quad - start / 6) | 0;
  for (let from = start, to = 6 * quad | 0; from < end; from++) out[to++] = indices[from] + offset;
}

const linear = new Float32Array(3);

function writeColors(run: Run, out: Float32Array, firstQuad: number): void {
  const { data: { light, normals }, isShaded } = run;
  writeLinear(run.color, linear, 0);
  const [red, green, blue] = linear;
  const end = run.end / 6 * 4 | 0;
  let to = 12 * firstQuad | 0;
  for (let first = run.start / 6 * 4 | 0; first < end; first += 4) {
    const shade = isShaded ? shadeOf(normals, 3 * first) : 1;
    for (let vertex = first; vertex < first + 4; vertex++, to += 3) {
      const brightness = light ? shade * (DARKEST + (1 - DARKEST) * light[vertex]) : shade;
      out[to] = brightness * red;
      out[to + 1] = brightness * green;
      out[to + 2] = brightness * blue;
    }
  }
}

function shadeOf(normals: Float32Array, at: number): number {
  const x = normals[at], y = normals[at + 1], z = normals[at + 2];
  return x * x * FACE_SHADES.x + z * z * FACE_SHADES.z +
    y * y * (y > 0 ? FACE_SHADES.top : FACE_SHADES.bottom);
}
