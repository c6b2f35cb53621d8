import { assert, assertEquals, assertFalse } from "@std/assert";
import { emptyWorld, field, testRefusals, wrong } from "../fixtures_test.ts";
import { type ChunkCoord, hills, Voxels, VoxelWorld } from "../mod.ts";
import { internalsOf } from "./voxel_world.ts";

const names = (chunks: readonly ChunkCoord[]) =>
  chunks.map(({ x, y, z }) => `${x}${y}${z}`).join(" ");

Deno.test("an edit says whether it changed anything, and outside is air", () => {
  const blocks = emptyWorld();
  assertEquals([blocks.edit(1, 2, 3, "glass"), blocks.edit(1, 2, 3, "glass")], [true, false]);
  for (const [x, y, z] of [[-1, 0, 0], [32, 0, 0], [0, 16, 0], [0, 0, 2 ** 32], [-1e300, 0, 0]]) {
    assertFalse(blocks.edit(x, y, z, Voxels.stone));
    assertEquals([blocks.get(x, y, z), blocks.heightAt(x, z)], [Voxels.empty, 0]);
  }
});

Deno.test("the ground is the top of the highest solid block", () => {
  const blocks = field(3);
  blocks.edit(0, 3, 0, "water");
  blocks.edit(1, 15, 0, "glass");
  assertEquals([blocks.heightAt(0, 0), blocks.heightAt(1, 0), blocks.isSolid(0, 3, 0)], [
    3,
    16,
    false,
  ]);
});

Deno.test("regions of any size are clipped to the world", () => {
  const blocks = emptyWorld();
  assertEquals(blocks.fillBox([-1e15, -1e15, -1e15], [1e15, 2, 1e15], Voxels.sand), 32 * 2 * 32);
  assertEquals(blocks.fillSphere([0, 0, 0], 1e200, Voxels.dirt), 32 * 16 * 32);
  assertEquals([blocks.fillSphere([4, 4, 4], 0.8, 0), blocks.fillSphere([4.5, 4.5, 4.5], 0, 0)], [
    0,
    1,
  ]);
});

Deno.test("surfaces take in only the neighbours that an edit touches", () => {
  const blocks = emptyWorld(4, 2, 4);
  const surfacesAfter = (...voxels: [number, number, number][]) => {
    for (const voxel of voxels) blocks.edit(...voxel, Voxels.stone);
    return names(blocks.drainChanges().surfaces);
  };
  assertEquals(surfacesAfter([5, 5, 5], [60, 20, 60]), "000 313");
  assertEquals(surfacesAfter([16, 5, 5]), "000 100");
  assertEquals(surfacesAfter([0, 0, 0]), "000");
  assertEquals(surfacesAfter([15, 5, 5], [5, 5, 15]), "000 100 001");
  assertEquals(surfacesAfter([15, 15, 15]), "000 010 100 110 001 011 101 111");
  assertEquals(blocks.drainChanges(), { chunks: [], surfaces: [], edits: [] });
});

Deno.test("uniform chunks share their memory, however they came to be", () => {
  const blocks = new VoxelWorld({ chunksX: 64, chunksY: 16, chunksZ: 64 });
  const distinct = () => new Set(internalsOf("count", blocks).grid.storage.chunks).size;
  blocks.fillBox([0, 0, 0], [1024, 128, 1024], Voxels.stone);
  assertEquals(distinct(), 2);
  blocks.edit(3, 3, 3, Voxels.empty);
  assertEquals(distinct(), 3);
  blocks.edit(3, 3, 3, Voxels.stone);
  for (let y = 0; y < 16; y++) blocks.fillBox([0, y, 0], [16, y + 1, 16], Voxels.empty);
  assertEquals(distinct(), 2);
  assert(blocks.isSolid(16, 3, 3));
});

const make = (options: object) => () =>
  new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, ...options });
testRefusals({
  "a fractional coordinate": [
    (blocks) => blocks.edit(1.5, 0, 0, 0),
    "Cannot edit a voxel: x must be a whole number, but is 1.5",
  ],
  "a NaN coordinate": [(blocks) => blocks.get(0, NaN, 0), "y must be a whole number, but is NaN"],
  "a fractional column": [(blocks) => blocks.heightAt(0, 0.5), "z must be a whole number"],
  "an unknown id, even outside": [
    (blocks) => blocks.edit(-1, 0, 0, 99),
    "Cannot use the material 99",
  ],
  "an unknown name": [
    (blocks) => blocks.fillSphere([0, 0, 0], 5, "lava"),
    'Cannot use the material "lava"',
  ],
  "no material": [
    (blocks) => blocks.edit(0, 0, 0, wrong(undefined)),
    "Cannot use the material undefined",
  ],
  "a fractional box": [
    (blocks) => blocks.fillBox([0, 0, 0], [9, 9, 9.5], 0),
    "z must be a whole number",
  ],
  "a box inside out": [
    (blocks) => blocks.fillBox([0, 5, 0], [9, 1, 9], 0),
    "max[1] must be at least min's 5",
  ],
  "a NaN sphere": [
    (blocks) => blocks.fillSphere([0, NaN, 0], 5, 0),
    "center[1] must be a finite number",
  ],
  "a negative radius": [(blocks) => blocks.fillSphere([0, 0, 0], -1, 0), "radius must be"],
  "too long a world": [make({ chunksX: 1e9 }), "chunksX must be at most 256"],
  "too large a world": [
    make({ chunksX: 256, chunksY: 2, chunksZ: 256 }),
    "the number of chunks must be at most 65536",
  ],
  "a world of no size": [make({ chunksY: 0 }), "chunksY must be a whole number, 1 or more"],
  "a list in place of a table": [make({ materials: [] }), "materials must be a new VoxelMaterials"],
  "terrain with no seed": [make({ terrain: {} }), "terrain must be { seed, ... }"],
  "a misspelt terrain option": [
    make({ terrain: { seed: 1, amplitud: 2 } }),
    'there is no option "amplitud"',
  ],
  "a NaN terrain option": [
    make({ terrain: { seed: 1, amplitude: NaN } }),
    "amplitude must be a finite number",
  ],
  "a generator under the built-in name": [
    make({ terrain: { seed: 1, generator: { ...hills } } }),
    'the name "hills" is taken',
  ],
  "an async generator": [
    make({
      terrain: {
        seed: 1,
        generator: {
          name: "a",
          version: 1,
          generate: () => Promise.resolve(),
        },
      },
    }),
    "is async",
  ],
  "too fine a scale": [make({ terrain: { seed: 1, scale: 1e-9 } }), "scale must be 2 or more"],
});
