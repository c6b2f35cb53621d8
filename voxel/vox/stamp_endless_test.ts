import { type ColumnGenerator, type Vec3, VoxelWorld, WORLD_LIMIT } from "@basalt/voxel";
import { checkColumnGenerator } from "@basalt/voxel/testing";
import { readVox, stampVox } from "@basalt/voxel/vox";
import { assertEquals, assertThrows } from "@std/assert";
import { filled, model, vox } from "./fixtures.ts";

const SIZE: Vec3 = [20, 18, 5];
const file = readVox(vox([model(SIZE, filled(SIZE, (n) => 1 + n % 7))]));
const material = (index: number) => 1 + index % 4;

/** The voxels of the model's box, and of one more all round. */
function around(blocks: VoxelWorld, [left, bottom, back]: Vec3): number[] {
  const ids: number[] = [];
  for (let y = -1; y <= 5; y++) {
    for (let z = -1; z <= 18; z++) {
      for (let x = -1; x <= 20; x++) ids.push(blocks.get(left + x, bottom + y, back + z));
    }
  }
  return ids;
}

function expected(): number[] {
  const bounded = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 2 });
  stampVox(bounded, file, { at: [2, 2, 2], material });
  return around(bounded, [2, 2, 2]);
}

const PLACES: Vec3[] = [
  [-9, 14, -7],
  [-1_000_003, 13, 1_000_009],
  [-WORLD_LIMIT + 1, 3, WORLD_LIMIT - 19],
];

Deno.test("a stamp is the same anywhere in an endless world, and survives a save", () => {
  const blocks = VoxelWorld.endless({ chunksY: 2, cachedColumns: 1 });
  for (const at of PLACES) assertEquals(stampVox(blocks, file, { at, material }), 20 * 18 * 5);
  const loaded = VoxelWorld.fromJson(blocks.toJson());
  for (const at of PLACES) assertEquals(around(loaded, at), expected());
  assertEquals(stampVox(blocks, file, { at: [-500, 30, -500], material }), 20 * 18 * 2);
});

Deno.test("a stamp that passes the limit is refused, and changes nothing", () => {
  const blocks = VoxelWorld.endless({ chunksY: 1 });
  const places: Vec3[] = [[WORLD_LIMIT - 19, 0, 0], [0, 0, -WORLD_LIMIT - 1], [2 ** 32, 0, 0]];
  for (const at of places) {
    assertThrows(
      () => stampVox(blocks, file, { at, material }),
      Error,
      "limit of an endless world",
    );
  }
  assertEquals(blocks.drainChanges().chunks, []);
  assertEquals(stampVox(blocks, file, { at: [WORLD_LIMIT - 20, 0, 0], material }), 1800);
});

Deno.test("a column generator stamps its own part of a model", () => {
  let changed = 0;
  const generator: ColumnGenerator = {
    name: "ruins",
    version: 1,
    generateColumn(column): void {
      for (const at of PLACES) changed += stampVox(column, file, { at, material });
    },
  };
  const blocks = VoxelWorld.endless({ chunksY: 2, terrain: { seed: 1, generator } });
  for (const at of PLACES) assertEquals(around(blocks, at), expected());
  assertEquals(changed, 3 * 1800);
  assertEquals(blocks.toJson().edits, []);
  checkColumnGenerator(generator, { chunksY: 2, seeds: [1] });
});

Deno.test("a stamp over too many chunks is refused, and changes nothing", () => {
  const dot = readVox(vox([model([1, 1, 1], filled([1, 1, 1], () => 1))]));
  const instances = Array.from({ length: 65_537 }, (_, index) => ({
    ...dot.instances[0],
    translation: [16 * index, 0, 0] as Vec3,
  }));
  const blocks = VoxelWorld.endless({ chunksY: 1 });
  assertThrows(() => stampVox(blocks, { ...dot, instances }, { material }), Error, "65536 chunks");
  assertEquals(blocks.drainChanges().chunks, []);
});
