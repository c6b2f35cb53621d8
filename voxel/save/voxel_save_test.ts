import { assert, assertEquals } from "@std/assert";
import { testRefusals } from "../fixtures_test.ts";
import { hills, type VoxelGenerator, Voxels, VoxelWorld } from "../mod.ts";

/** Written at format 1. Every later version must open it. */
const FORMAT_1 = {
  format: "basalt.voxels" as const,
  version: 1,
  chunks: [4, 2, 4],
  terrain: {
    generator: "hills",
    version: 1,
    seed: 7,
    options: { amplitude: 3, groundHeight: 8, scale: 16 },
  },
  materials: ["empty", "sand"],
  edits: [[0, 0, 0, 2726, 1, 0], [3, 1, 2, 4, 2, 1, 20, 2, 1]],
};

function edited(): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: 4, chunksY: 2, chunksZ: 4, terrain: { seed: 7 } });
  blocks.fillBox([48, 20, 32], [50, 22, 33], Voxels.sand);
  blocks.edit(10, 6, 10, Voxels.empty);
  return blocks;
}

Deno.test("a save is the seed and the edits, and format 1 opens", () => {
  assertEquals(edited().toJson(), FORMAT_1);
  assertEquals(VoxelWorld.fromJson(FORMAT_1).digest(), edited().digest());
});

Deno.test("editing a voxel back drops its edit, and a later edit is saved", () => {
  const blocks = edited();
  blocks.toJson();
  blocks.edit(10, 6, 10, Voxels.grass);
  blocks.edit(48, 20, 32, Voxels.empty);
  assertEquals(blocks.toJson().edits, [[3, 1, 2, 5, 1, 0, 20, 2, 0]]);
});

Deno.test("a game's generator is saved by name and version, with its options filled in", () => {
  const pillars = (version: number): VoxelGenerator<{ count: number }> => ({
    name: "pillars",
    version,
    defaults: { count: 3 },
    generate(blocks, random, { count }) {
      hills.generate(blocks, random, hills.defaults);
      for (let x = 0; x < count; x++) blocks.edit(x, 12 + version, random.int(0, 16), "stone");
    },
  });
  const blocks = new VoxelWorld({
    chunksX: 1,
    chunksY: 1,
    chunksZ: 1,
    terrain: { seed: "a", generator: pillars(1) },
  });
  const save = blocks.toJson();
  assertEquals([save.terrain, save.edits], [{
    generator: "pillars",
    version: 1,
    seed: "a",
    options: { count: 3 },
  }, []]);
  assert(
    VoxelWorld.fromJson(save, { generators: [pillars(2), pillars(1)] }).digest() ===
      blocks.digest(),
  );
});

const open = (changes: object) => () => VoxelWorld.fromJson({ ...FORMAT_1, ...changes });
const withTerrain = (changes: object) => open({ terrain: { ...FORMAT_1.terrain, ...changes } });
const BAD_EDITS = "edits.0 is out of order, outside the world or of no material";

testRefusals({
  "null": [
    () => VoxelWorld.fromJson(null),
    "Cannot open the voxel save: it is not a Basalt voxel save",
  ],
  "unparsed text": [
    () => VoxelWorld.fromJson(JSON.stringify(FORMAT_1)),
    "Pass what JSON.parse gives",
  ],
  "a newer format": [
    open({ version: 3, chunks: "changed" }),
    "it is of format 3, newer than the 2",
  ],
  "no version": [open({ version: undefined }), "version is missing"],
  "a missing part": [open({ edits: undefined }), "edits is missing or of the wrong kind"],
  "an oversized world": [open({ chunks: [256, 64, 256] }), "the number of chunks must be at most"],
  "an unknown material": [
    open({ materials: ["empty", "lava"] }),
    'it has the material "lava", which the material table lacks',
  ],
  "a newer generator": [
    withTerrain({ version: 2 }),
    'version 2 of the generator "hills", which is not among',
  ],
  "a missing option": [
    withTerrain({ options: { scale: 16 } }),
    'its terrain lacks the option "groundHeight"',
  ],
  "a fractional seed": [withTerrain({ seed: 0.5 }), "the seed"],
  "an option that would take for ever": [
    withTerrain({ options: { ...FORMAT_1.terrain.options, scale: 1e-6 } }),
    "scale must be 2 or more",
  ],
  "a chunk outside": [open({ edits: [[4, 0, 0, 0, 1, 0]] }), BAD_EDITS],
  "a run past its chunk": [open({ edits: [[0, 0, 0, 4095, 2, 0]] }), BAD_EDITS],
  "runs that overlap": [open({ edits: [[0, 0, 0, 0, 9, 0, 8, 1, 1]] }), BAD_EDITS],
  "a run of no material": [open({ edits: [[0, 0, 0, 0, 1, 2]] }), BAD_EDITS],
  "a run with text in it": [open({ edits: [[0, 0, 0, "0", 1, 0]] }), BAD_EDITS],
  "an empty list of runs": [open({ edits: [[]] }), BAD_EDITS],
  "a chunk twice": [
    open({ edits: [FORMAT_1.edits[0], FORMAT_1.edits[0]] }),
    "edits.1 is out of order",
  ],
});
