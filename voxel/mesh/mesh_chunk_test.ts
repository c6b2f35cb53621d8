import { assertEquals } from "@std/assert";
import { emptyWorld, field, ORIGIN, testRefusals, wrong } from "../fixtures_test.ts";
import { boxesOf, meshChunk, Voxels, type VoxelWorld } from "../mod.ts";

const quadsOf = (blocks: VoxelWorld, chunk = ORIGIN) =>
  meshChunk(blocks, chunk, { merge: false }).map((
    { material, indices },
  ) => [blocks.materials.get(material).name, indices.length / 6]);

Deno.test("a flat field has a top of two triangles, in world space, with a UV for each metre", () => {
  const [{ positions, uvs, sideStart }] = meshChunk(field(3), { x: 1, y: 0, z: 0 }, {
    ambientOcclusion: true,
  });
  assertEquals([sideStart, [...positions.subarray(0, 12)]], [6, [
    16,
    3,
    0,
    32,
    3,
    0,
    32,
    3,
    16,
    16,
    3,
    16,
  ]]);
  assertEquals([...uvs.subarray(0, 8)], [0, 16, 16, 16, 16, 0, 0, 0]);
  assertEquals(boxesOf(field(3), { x: 1, y: 0, z: 0 }), [{ min: [16, 0, 0], max: [32, 3, 16] }]);
});

Deno.test("a face shows towards air or another transparent material, also across a border", () => {
  const blocks = emptyWorld();
  ["stone", "glass", "water", "water"].forEach((material, index) =>
    blocks.edit(13 + index, 5, 5, material)
  );
  assertEquals(quadsOf(blocks), [["stone", 6], ["glass", 5], ["water", 5]]);
  assertEquals(quadsOf(blocks, { x: 1, y: 0, z: 0 }), [["water", 5]]);
});

Deno.test("a chequered chunk, which has the most faces, fits; a buried or absent one has none", () => {
  const blocks = emptyWorld(3, 3, 3);
  for (let index = 0; index < 4096; index++) {
    const x = index & 15, y = index >> 4 & 15, z = index >> 8;
    blocks.edit(x, y, z, (x + y + z) % 2 ? "glass" : "water");
  }
  assertEquals(quadsOf(blocks), [["glass", 12_288], ["water", 12_288]]);
  blocks.fillBox([0, 0, 0], [48, 48, 48], Voxels.stone);
  assertEquals([quadsOf(blocks, { x: 1, y: 1, z: 1 }), quadsOf(blocks, { x: -1, y: 0, z: 0 })], [
    [],
    [],
  ]);
});

testRefusals({
  "a chunk as a list": [
    (blocks) => meshChunk(blocks, wrong([0, 0, 0])),
    "the chunk must be { x, y, z }",
  ],
  "a fractional chunk": [
    (blocks) => boxesOf(blocks, { x: 0.5, y: 0, z: 0 }),
    "x must be a whole number",
  ],
  "a misspelt option": [
    (blocks) => meshChunk(blocks, ORIGIN, wrong({ ao: true })),
    'there is no option "ao"',
  ],
  "a number for light": [
    (blocks) => meshChunk(blocks, ORIGIN, { light: wrong(15) }),
    "light must be true or false",
  ],
  "something else for a world": [
    () => meshChunk(wrong({}), ORIGIN),
    "the world must be a VoxelWorld",
  ],
});
