import { assertEquals } from "@std/assert";
import { testRefusals, wrong } from "../fixtures_test.ts";
import { meshChunk, VoxelMaterials, Voxels, VoxelWorld } from "../mod.ts";

Deno.test("a game's materials follow the built-in ones, whose looks it may replace", () => {
  const table = new VoxelMaterials([
    { name: "log", color: 0x553311, textures: { side: "bark", top: "rings" } },
    { name: "stone", textures: "granite" },
  ]);
  assertEquals(table.get("log"), {
    id: 5,
    name: "log",
    color: 0x553311,
    solid: true,
    transparent: false,
    textures: { top: "rings", side: "bark", bottom: "bark" },
  });
  assertEquals([table.idOf("stone"), table.get(1).textures.top, table.get(1).color], [
    Voxels.stone,
    "granite",
    0x85888c,
  ]);
  assertEquals(Object.entries(Voxels).map(([name]) => table.idOf(name)), Object.values(Voxels));
});

Deno.test("the last of 65,536 materials edits, meshes and saves", () => {
  const materials = new VoxelMaterials(
    Array.from({ length: 65_531 }, (_, index) => ({ name: `m${index}` })),
  );
  const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials });
  for (let index = 0; index < 4096; index++) {
    blocks.edit(index & 15, index >> 4 & 15, index >> 8, 65_535 - index);
  }
  assertEquals(
    meshChunk(blocks, { x: 0, y: 0, z: 0 }, { ambientOcclusion: true }).at(-1)!.material,
    65_535,
  );
  assertEquals(VoxelWorld.fromJson(blocks.toJson(), { materials }).get(0, 0, 0), 65_535);
});

const make = (...materials: unknown[]) => () => new VoxelMaterials(wrong(materials));
testRefusals({
  "a name twice": [make({ name: "a" }, { name: "a" }), 'there is already a "a"'],
  "a new kind of air": [make({ name: "empty" }), '"empty" is air'],
  "a colour as text": [
    make({ name: "a", color: "red" }),
    'Cannot define the material "a": color must be 0xRRGGBB',
  ],
  "a misspelt option": [make({ name: "a", colour: 1 }), 'there is no option "colour"'],
  "a flag that is no boolean": [make({ name: "a", solid: 1 }), "solid must be true or false"],
  "one material too many": [
    make(...Array.from({ length: 65_532 }, (_, index) => ({ name: `m${index}` }))),
    "the limit is 65536",
  ],
});
