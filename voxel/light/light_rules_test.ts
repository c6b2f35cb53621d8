import { assertEquals, assertThrows } from "@std/assert";
import { VoxelMaterials, VoxelWorld, WORLD_LIMIT } from "../mod.ts";
import { materials } from "./fixtures.ts";

/** Stone up to y = 24, around a sealed cave that crosses a chunk border along each axis. */
function cave(table = materials): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: 3, chunksY: 2, chunksZ: 2, materials: table });
  blocks.fillBox([0, 0, 0], [48, 24, 32], "stone");
  blocks.fillBox([4, 12, 12], [44, 20, 20], "empty");
  return blocks;
}

/** The cave, with a shaft up to the sky at x = 16 and z = 16. */
function caveWithShaft(table = materials): VoxelWorld {
  const blocks = cave(table);
  blocks.fillBox([16, 20, 16], [17, 24, 17], "empty");
  return blocks;
}

Deno.test("a sealed cave is dark, and the ground above it is under full sky", () => {
  const blocks = cave();
  assertEquals(blocks.lightAt(16, 16, 16), { sky: 0, block: 0 });
  assertEquals(blocks.lightAt(16, 23, 16), { sky: 0, block: 0 });
  assertEquals(blocks.lightAt(16, 24, 16), { sky: 15, block: 0 });
});

Deno.test("sky light falls down a shaft undimmed, and loses a level for each other step", () => {
  const blocks = caveWithShaft();
  const levels = [0, 1, 2, 14, 15].map((steps) => blocks.lightAt(16 + steps, 12, 16).sky);
  assertEquals(levels, [15, 14, 13, 1, 0]);
  assertEquals(blocks.lightAt(14, 12, 13).sky, 10);
  blocks.edit(16, 22, 16, "stone");
  assertEquals(blocks.lightAt(16, 12, 16).sky, 0);
});

Deno.test("a torch's light goes round a wall and not through it, and ends with the torch", () => {
  const blocks = cave();
  blocks.edit(15, 12, 12, "torch");
  assertEquals([15, 17, 28, 29].map((x) => blocks.lightAt(x, 12, 12).block), [14, 12, 1, 0]);
  blocks.fillBox([16, 12, 12], [17, 20, 20], "stone");
  assertEquals(blocks.lightAt(17, 12, 12).block, 0);
  blocks.edit(16, 12, 15, "glass");
  assertEquals(blocks.lightAt(17, 12, 12).block, 6);
  blocks.edit(15, 12, 12, "empty");
  assertEquals(blocks.lightAt(15, 12, 12).block, 0);
});

Deno.test("blocks that emit shine through their own closed faces", () => {
  const blocks = cave();
  blocks.edit(10, 16, 16, "lamp");
  blocks.edit(35, 16, 16, "glowing_slab");
  assertEquals([16, 15].map((y) => blocks.lightAt(10, y, 16).block), [15, 14]);
  assertEquals([17, 16, 15].map((y) => blocks.lightAt(35, y, 16).block), [8, 9, 8]);
});

Deno.test("a shape keeps the sky out if it leaves no gap, and is lit on its open side", () => {
  const table = new VoxelMaterials([
    { name: "slab", shape: "slab" },
    { name: "stairs", shape: "stairs" },
    { name: "ceiling", shape: [{ min: [0, 0.5, 0], max: [1, 1, 1] }] },
    { name: "shelf", shape: [{ min: [0, 0.25, 0], max: [1, 0.5, 1] }] },
    {
      name: "offset",
      shape: [{ min: [0, 0.5, 0], max: [0.5, 0.75, 1] }, { min: [0.5, 0.75, 0], max: [1, 1, 1] }],
    },
    {
      name: "hollow",
      shape: [{ min: [0, 0, 0], max: [1, 0.25, 1] }, { min: [0, 0.75, 0], max: [1, 1, 1] }],
    },
    { name: "whole", shape: [{ min: [0, 0, 0], max: [1, 1, 1] }] },
    { name: "grate", shape: [{ min: [0, 0, 0], max: [1, 0.5, 15 / 16] }] },
    { name: "glass_slab", shape: "slab", transparent: true },
    { name: "fern", shape: "cross" },
    { name: "water", fluid: {} },
    { name: "tar", fluid: {}, transparent: false },
  ]);
  const insideAndBelow = {
    slab: [15, 0],
    stairs: [15, 0],
    shelf: [15, 0],
    ceiling: [0, 0],
    offset: [0, 0],
    hollow: [0, 0],
    whole: [0, 0],
    tar: [0, 0],
    grate: [15, 15],
    glass_slab: [15, 15],
    fern: [15, 15],
    water: [15, 15],
  };
  const updated = caveWithShaft(table);
  for (const [name, expected] of Object.entries(insideAndBelow)) {
    for (const blocks of [updated, caveWithShaft(table)]) {
      blocks.edit(16, 23, 16, name);
      assertEquals([23, 12].map((y) => blocks.lightAt(16, y, 16).sky), expected, name);
    }
  }
});

Deno.test("stairs stop light at their back, whichever way they face", () => {
  const blocks = cave();
  blocks.fillBox([16, 12, 12], [17, 20, 20], "stone");
  blocks.edit(15, 12, 15, "torch");
  const levels = (["north", "east", "south", "west"] as const).map((facing) => {
    blocks.edit(16, 12, 15, "stairs", { facing });
    return [16, 17].map((x) => blocks.lightAt(x, 12, 15).block);
  });
  assertEquals(levels, [[13, 12], [13, 0], [13, 12], [0, 0]]);
});

Deno.test("the sky shines in at a bounded world's sides, and not from below", () => {
  const blocks = cave();
  blocks.fillBox([16, 0, 16], [17, 12, 17], "empty");
  assertEquals(blocks.lightAt(16, 0, 16).sky, 0);
  blocks.fillBox([0, 12, 16], [4, 13, 17], "empty");
  assertEquals([-1, 0, 5].map((x) => blocks.lightAt(x, 12, 16).sky), [15, 14, 9]);
  for (const y of [-1, 32, 2 ** 32]) assertEquals(blocks.lightAt(16, y, 16), { sky: 15, block: 0 });
});

Deno.test("lightAt refuses a fraction and a place past the limit, and works up to the limit", () => {
  const blocks = VoxelWorld.endless({ chunksY: 1, materials });
  assertThrows(() => blocks.lightAt(0.5, 0, 0), Error, "Cannot get the light: x must be a whole");
  assertThrows(() => blocks.lightAt(0, 0, WORLD_LIMIT), Error, "the limit of an endless world");
  for (const corner of [-WORLD_LIMIT, WORLD_LIMIT - 1]) {
    blocks.edit(corner, 3, corner, "torch");
    assertEquals(blocks.lightAt(corner, 4, corner), { sky: 15, block: 13 });
  }
});

Deno.test("no light is left where a wall opens just as the torches on both sides go", () => {
  const blocks = cave();
  blocks.fillBox([16, 12, 12], [17, 20, 20], "stone");
  blocks.edit(16, 12, 15, "door", { facing: "east" });
  blocks.edit(12, 12, 15, "torch");
  blocks.edit(18, 12, 15, "ember");
  for (const x of [0, 16, 32]) for (const z of [0, 16]) blocks.lightAt(x, 0, z);
  assertEquals([16, 17].map((x) => blocks.lightAt(x, 12, 15).block), [10, 2]);
  blocks.edit(16, 12, 15, "empty");
  blocks.edit(12, 12, 15, "empty");
  blocks.edit(18, 12, 15, "empty");
  assertEquals([16, 17].map((x) => blocks.lightAt(x, 12, 15).block), [0, 0]);
});
