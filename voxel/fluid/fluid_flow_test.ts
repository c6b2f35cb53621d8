import { GameRandom } from "@basalt/core";
import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { VoxelMaterials, VoxelWorld, WORLD_LIMIT } from "../mod.ts";
import { internalsOf } from "../world/voxel_world.ts";
import {
  endlessPlain,
  GROUND,
  MATERIALS,
  materials,
  reopen,
  rowOf,
  settle,
} from "./fixtures_test.ts";
import { FlowRule } from "./flow_rule.ts";

Deno.test("water spreads a block a step, and drains to nothing, anywhere in the world", () => {
  for (const at of [0, -17, 1_000_000, -1_000_001]) {
    const blocks = endlessPlain();
    const row = (offsetZ = 0) => rowOf(blocks, at - 4, at + 4, GROUND, at + offsetZ);
    blocks.edit(at, GROUND, at, "water");
    for (const expected of ["...3S3...", "..23S32..", ".123S321."]) {
      blocks.stepFluids();
      assertEquals(row(), expected);
    }
    assertEquals([row(-1), row(3), blocks.toJson().flow], ["..12321..", "....1....", undefined]);

    blocks.edit(at, GROUND, at, "empty");
    settle(blocks);
    assertEquals(blocks.toJson(), endlessPlain().toJson());
  }
});

Deno.test("water falls from a ledge without spreading in the air, and spreads afresh where it lands", () => {
  const blocks = endlessPlain();
  blocks.fillBox([-8, GROUND, -8], [0, GROUND + 3, 8], "stone");
  blocks.edit(-2, GROUND + 3, 0, "water");
  settle(blocks);
  assertEquals([3, 2, 1, 0].map((up) => rowOf(blocks, -3, 4, GROUND + up, 0)), [
    "3S32....",
    "###F....",
    "###F....",
    "###F321.",
  ]);
  blocks.edit(-2, GROUND + 3, 0, "stone");
  settle(blocks);
  assertEquals(blocks.toJson().materials, ["stone"]);
});

Deno.test("the edges and the bottom of a world hold water in", () => {
  const bounded = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, materials });
  bounded.edit(0, 0, 0, "water");
  settle(bounded);
  assertEquals(rowOf(bounded, -1, 4, 0, 0), ".S321.");

  const endless = endlessPlain();
  endless.edit(WORLD_LIMIT - 1, GROUND, -WORLD_LIMIT, "water");
  settle(endless);
  assertEquals(rowOf(endless, WORLD_LIMIT - 5, WORLD_LIMIT - 1, GROUND, -WORLD_LIMIT), ".123S");
});

Deno.test("water washes a cross away, and any other shape holds it back", () => {
  const blocks = endlessPlain();
  blocks.fillBox([-6, GROUND, -1], [7, GROUND + 1, 2], "stone");
  blocks.fillBox([-5, GROUND, 0], [6, GROUND + 1, 1], "empty");
  blocks.edit(-2, GROUND, 0, "steps", { facing: "west" });
  for (const x of [2, 4]) blocks.edit(x, GROUND, 0, "reed");
  blocks.edit(0, GROUND, 0, "water");
  settle(blocks);
  assertEquals(rowOf(blocks, -3, 5, GROUND, 0), ".#3S321#.");
});

Deno.test("two fluids never replace each other, whatever the order of the table", () => {
  for (const table of [materials, new VoxelMaterials(MATERIALS.toReversed())]) {
    const blocks = endlessPlain({}, undefined, table);
    const names = () => [1, 2, 3].map((x) => blocks.blockAt(x, GROUND, 0).material.name);
    blocks.edit(0, GROUND, 0, "water");
    blocks.edit(4, GROUND, 0, "lava");
    settle(blocks);
    assertEquals(names(), ["water", "water", "lava"]);
    blocks.edit(4, GROUND, 0, "empty");
    settle(blocks);
    assertEquals(names(), ["water", "water", "water"]);

    // Both offer level 1 at the same moment.
    blocks.edit(40, GROUND, 0, "water", { level: 2 });
    blocks.edit(42, GROUND, 0, "lava", { level: 2 });
    blocks.stepFluids();
    assertEquals(blocks.blockAt(41, GROUND, 0).material.name, "lava");
  }
});

Deno.test("a hole in a sea fills with sources, and one in its floor with falling water", () => {
  const blocks = endlessPlain({ seaDepth: 4 });
  blocks.fillBox([-5, GROUND, -5], [5, GROUND + 4, 5], "empty");
  settle(blocks);
  assertEquals(blocks.toJson().edits, []);

  blocks.fillBox([-1, GROUND - 2, 0], [1, GROUND, 1], "empty");
  settle(blocks);
  assertEquals(rowOf(blocks, -2, 1, GROUND - 2, 0), "#FF#");
});

Deno.test("generating, reading and opening wake nothing, and an edit wakes only what is beside it", () => {
  const blocks = endlessPlain({ hasSprings: true }, 1);
  for (let x = -40; x < 40; x += 8) blocks.heightAt(x, 8);
  blocks.edit(6, GROUND + 5, 12, "stone");
  blocks.edit(10, GROUND + 5, 4, "stone");
  assertEquals([blocks.toJson().flow, reopen(blocks.toJson()).stepFluids()], [undefined, 0]);
  blocks.edit(9, GROUND + 5, 8, "stone");
  settle(blocks);
  assertEquals([8, 24].map((x) => blocks.blockAt(x, GROUND, 8).level), ["falling", undefined]);

  const generate = (canvas: Pick<VoxelWorld, "edit">) => void canvas.edit(8, 8, 8, "water");
  const generator = { name: "spring", version: 1, defaults: {}, generate };
  const size = { chunksX: 1, chunksY: 1, chunksZ: 1 };
  const bounded = new VoxelWorld({ ...size, materials, terrain: { seed: 1, generator } });
  const opened = VoxelWorld.fromJson(bounded.toJson(), { materials, generators: [generator] });
  assertEquals([bounded.stepFluids(), opened.stepFluids(), opened.toJson().version], [0, 0, 1]);
});

Deno.test("a step changes no more than it may, and a flood does not hold up a trickle", () => {
  const blocks = endlessPlain();
  blocks.fillBox([0, 30, 0], [32, 31, 32], "water");
  blocks.edit(100, GROUND, 100, "water");
  const editedCount = () =>
    [...internalsOf("count", blocks).grid.editCounts.values()].reduce((sum, each) => sum + each);
  for (let step = 0; step < 3; step++) {
    const before = editedCount();
    blocks.stepFluids(300);
    assertEquals(editedCount() - before, 300);
  }
  assertEquals(rowOf(blocks, 96, 104, GROUND, 100), ".123S321.");
  for (const bad of [0, 1.5, NaN, 1e9]) {
    assertThrows(() => blocks.stepFluids(bad), Error, "Cannot step fluids: maxChanges must be");
  }
});

function editAtRandom(blocks: VoxelWorld, random: GameRandom, origin: number): void {
  const x = origin + random.int(-5, 5);
  const y = GROUND + random.int(-2, 4);
  const z = origin + random.int(-5, 5);
  const material = random.pick([
    "water",
    "water",
    "lava",
    "empty",
    "empty",
    "stone",
    "reed",
    "steps",
  ]);
  if (random.chance(0.7)) blocks.edit(x, y, z, material);
  else if (random.chance(0.5)) blocks.fillSphere([x, y, z], 2, material);
  else blocks.fillBox([x, y, z], [x + 3, y + 2, z + 2], material);
}

/** Found by trying the rule on every voxel around the origin. */
function countUnsettled(blocks: VoxelWorld, origin: number): number {
  const { grid } = internalsOf("count", blocks);
  const rule = new FlowRule(grid);
  let count = 0;
  for (let z = origin - 24; z < origin + 24; z++) {
    for (let x = origin - 24; x < origin + 24; x++) {
      for (let y = GROUND - 5; y < GROUND + 8; y++) {
        const code = grid.codeAt(x, y, z);
        if (rule.nextCode(x, y, z, code) !== code) count++;
      }
    }
  }
  return count;
}

Deno.test("after random edits just the unsettled voxels are pending, and all comes to rest", () => {
  for (const origin of [0, -1_000_000]) {
    const blocks = endlessPlain();
    const { pending } = internalsOf("count", blocks).flow!;
    const random = new GameRandom(origin);
    let busyRounds = 0;
    for (let round = 0; round < 40; round++) {
      for (let edit = 0; edit < 3; edit++) editAtRandom(blocks, random, origin);
      if (random.chance(0.7)) blocks.stepFluids(random.pick([1, 7, 2048]));
      assertEquals(pending.count, countUnsettled(blocks, origin));
      if (pending.count > 0) busyRounds++;
    }
    assert(busyRounds > 30);
    settle(blocks);
    assertEquals(countUnsettled(blocks, origin), 0);
  }
});

Deno.test("flow goes the same with a tiny cache, and across a save into another table's order", () => {
  const reversed = new VoxelMaterials(MATERIALS.toReversed());
  const play = (blocks: VoxelWorld, interrupt = (same: VoxelWorld) => same) => {
    const random = new GameRandom(5);
    for (let round = 0; round < 30; round++) {
      editAtRandom(blocks, random, 0);
      blocks = interrupt(blocks);
      blocks.stepFluids(20);
    }
    return blocks.toJson();
  };
  const expected = play(endlessPlain());
  assertNotEquals(expected.flow, undefined);
  assertEquals(play(endlessPlain({}, 1)), expected);
  assertEquals(play(endlessPlain(), (blocks) => reopen(blocks.toJson(), reversed)), expected);
});

Deno.test("fluidAt gives the fluid at a point, and its surface", () => {
  const blocks = endlessPlain({ seaDepth: 3 });
  const water = materials.get("water");
  assertEquals(blocks.fluidAt([-0.5, GROUND, -7.2]), { material: water, surface: GROUND + 3 });
  blocks.edit(-1, GROUND + 3, -8, "water", { level: 1 });
  assertEquals(blocks.fluidAt([-0.5, GROUND, -7.2])?.surface, GROUND + 3.25);
  assertEquals(blocks.fluidAt([-0.5, GROUND + 3.2, -7.2])?.surface, GROUND + 3.25);
  for (const y of [GROUND - 0.1, GROUND + 3.3, -5, 1e12]) {
    assertEquals(blocks.fluidAt([-0.5, y, -7.2]), undefined);
  }
  assertEquals(blocks.fluidAt([2 ** 32, GROUND, 0]), undefined);
  assertThrows(() => blocks.fluidAt([0, NaN, 0]), Error, "Cannot find the fluid: point");
});
