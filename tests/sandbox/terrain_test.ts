import { VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { MATERIALS, wilds, type WildsOptions } from "../../examples/sandbox/terrain.ts";

function generate(seed: number, options: Partial<WildsOptions> = {}): VoxelWorld {
  const terrain = { ...options, seed, generator: wilds };
  return new VoxelWorld({ chunksX: 4, chunksY: 2, chunksZ: 4, materials: MATERIALS, terrain });
}

function countIn(blocks: VoxelWorld, y: number, material: string): number {
  const id = MATERIALS.idOf(material);
  let count = 0;
  for (let z = 0; z < blocks.sizeZ; z++) {
    for (let x = 0; x < blocks.sizeX; x++) if (blocks.get(x, y, z) === id) count++;
  }
  return count;
}

Deno.test("version 1 of the generator makes what saves expect", () => {
  assertEquals([wilds.name, wilds.version, generate(7).digest()], ["wilds", 1, "bd338e3d05ebce2f"]);
  assertNotEquals(generate(8).digest(), generate(7).digest());
});

Deno.test("a save opens as the same world", () => {
  const blocks = generate(7, { caves: 1 });
  blocks.edit(3, 30, 3, "wood");
  const json = JSON.parse(JSON.stringify(blocks.toJson()));
  const again = VoxelWorld.fromJson(json, { materials: MATERIALS, generators: [wilds] });
  assertEquals(again.digest(), blocks.digest());
});

Deno.test("each level has caves that can be walked to from the surface, and back", () => {
  for (const seed of [1, 2, 3]) {
    const blocks = generate(seed);
    const navigation = new VoxelNavigation(blocks);
    const outside = [0.5, blocks.heightAt(0, 0), 0.5] as const;
    for (const floor of [2, 8, 14]) {
      const isOpen = navigation.polygons().some(([[x, y, z]]) =>
        y === floor && blocks.heightAt(x, z) > y &&
        navigation.isReachable(outside, [x + 0.5, y, z + 0.5]) &&
        navigation.isReachable([x + 0.5, y, z + 0.5], outside)
      );
      assert(isOpen, `seed ${seed} has no open cave at height ${floor}`);
    }
    assertEquals(countIn(blocks, 0, "stone"), 64 * 64);
  }
});

Deno.test("caves and trees can each be left out", () => {
  const full = generate(7);
  const bare = generate(7, { trees: 0 });
  const solid = generate(7, { caves: 0 });
  assert(countIn(full, 23, "wood") > 0 && countIn(full, 26, "leaves") > 0);
  assertEquals(countIn(bare, 23, "wood") + countIn(bare, 26, "leaves"), 0);
  assert(countIn(full, 9, "empty") > 0);
  assertEquals(countIn(solid, 9, "empty"), 0);
});

Deno.test("a density outside 0 to 1 is refused", () => {
  assertThrows(() => generate(7, { caves: 1e9 }), RangeError, "caves must be from 0 to 1");
  assertThrows(() => generate(7, { trees: -1 }), RangeError, "trees must be from 0 to 1");
});
