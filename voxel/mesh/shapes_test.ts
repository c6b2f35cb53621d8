import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { ORIGIN } from "../fixtures_test.ts";
import { type ColumnGenerator, meshChunk, VoxelMaterials, VoxelWorld } from "../mod.ts";

const materials = new VoxelMaterials([
  { name: "stairs", shape: "stairs" },
  { name: "slab", shape: "slab" },
  { name: "fern", shape: "cross" },
  { name: "lamp", emits: 13 },
  { name: "water", fluid: { spread: 6 } },
]);
const endless = () => VoxelWorld.endless({ chunksY: 2, materials });
const SHADED = { ambientOcclusion: true, light: true };
const levelsOf = (lightUvs: Float32Array, channel: number) =>
  new Set(lightUvs.filter((_, at) => at % 2 === channel).map((uv) => 16 * uv - 0.5));

Deno.test("all the facings of a material are in one mesh, and a buried slab shows only its top", () => {
  const blocks = endless();
  blocks.edit(1, 9, 1, "stairs", { facing: "east" });
  blocks.edit(5, 9, 1, "stairs", { facing: "south" });
  blocks.fillBox([0, 0, 0], [3, 3, 3], "stone");
  blocks.edit(1, 1, 1, "slab");
  const [, stairs, slab] = meshChunk(blocks, ORIGIN);
  assertEquals([stairs.material, stairs.sideStart / 6], [materials.idOf("stairs"), 4]);
  assertEquals([...slab.positions], [1, 1.5, 1, 2, 1.5, 1, 2, 1.5, 2, 1, 1.5, 2]);
});

Deno.test("a cross is both sides of its box's diagonals, each with a whole, upright texture", () => {
  const blocks = endless();
  blocks.edit(0, 0, 0, "fern");
  const [mesh] = meshChunk(blocks, ORIGIN, SHADED);
  const { positions, normals, uvs, indices } = mesh;
  const [{ min, max }] = blocks.blockAt(0, 0, 0).boxes;
  assertEquals([mesh.sideStart, mesh.bottomStart, indices.length], [0, 24, 24]);
  positions.forEach((at, part) => assert(at === min[part % 3] || at === max[part % 3]));
  const directions = new Set<string>();
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.subarray(at, at + 3);
    const edge = (to: number, axis: number) => positions[3 * to + axis] - positions[3 * a + axis];
    const x = edge(b, 1) * edge(c, 2) - edge(b, 2) * edge(c, 1);
    const z = edge(b, 0) * edge(c, 1) - edge(b, 1) * edge(c, 0);
    assertAlmostEquals(normals[3 * a], x / Math.hypot(x, z), 1e-6);
    assertAlmostEquals(normals[3 * a + 2], z / Math.hypot(x, z), 1e-6);
    const uv = (to: number, part: number) => uvs[2 * to + part] - uvs[2 * a + part];
    assertEquals([uv(b, 0) * uv(c, 1) - uv(b, 1) * uv(c, 0), uv(c, 1)], [1, edge(c, 1)]);
    directions.add(`${x} ${z}`);
  }
  assertEquals([directions.size, levelsOf(mesh.lightUvs!, 1)], [4, new Set([15])]);
});

Deno.test("a lit sea is one quad in each chunk, and a step shows between two levels", () => {
  const blocks = endless();
  blocks.fillBox([-32, 0, -32], [32, 4, 32], "stone");
  blocks.fillBox([-32, 4, -32], [32, 12, 32], "water");
  assertEquals(meshChunk(blocks, ORIGIN, SHADED)[1].indices.length, 6);

  blocks.edit(0, 11, 5, "water", { level: 3 });
  const { positions, sideStart, bottomStart } = meshChunk(blocks, ORIGIN)[1];
  const sides = positions.subarray(2 * sideStart, 2 * bottomStart);
  const heights = new Set(sides.filter((_, at) => at % 3 === 1));
  assertEquals([sides.length / 12, heights], [4, new Set([Math.fround(11 + 3 / 7), 12])]);
});

Deno.test("no light reaches a room's vertices through its edges, and a lamp is bright", () => {
  const blocks = endless();
  // Six walls that meet only along their edges, so that daylight touches the room diagonally.
  blocks.fillBox([4, 5, 5], [9, 8, 8], "stone");
  blocks.fillBox([5, 4, 5], [8, 9, 8], "stone");
  blocks.fillBox([5, 5, 4], [8, 8, 9], "stone");
  blocks.fillBox([5, 5, 5], [8, 8, 8], "empty");
  blocks.edit(8, 8, 8, "lamp");
  const [walls, lamp] = meshChunk(blocks, ORIGIN, { ...SHADED, merge: false });
  const dark = walls.lightUvs!.filter((uv, at, all) => uv === 0.5 / 16 && all[at ^ 1] === uv);
  assertEquals(dark.length, 6 * 9 * 8);
  assertEquals([levelsOf(lamp.lightUvs!, 0), new Set(lamp.light)], [new Set([13]), new Set([1])]);
});

Deno.test("a generator that throws while a chunk is meshed leaves no faces for the next", () => {
  const generator: ColumnGenerator = {
    name: "broken",
    version: 1,
    generateColumn(column) {
      if (column.minX === 16 && column.minZ === 16) throw new Error("no terrain here");
      column.set(3, 3, 3, "stone");
    },
  };
  const broken = VoxelWorld.endless({ chunksY: 1, terrain: { seed: 1, generator } });
  assertThrows(() => meshChunk(broken, ORIGIN, { ambientOcclusion: true }), Error, "no terrain");
  const blocks = endless();
  blocks.edit(9, 9, 9, "stone");
  assertEquals(meshChunk(blocks, ORIGIN).map(({ indices }) => indices.length), [36]);
});
