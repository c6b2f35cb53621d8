import { assert, assertEquals, assertNotEquals } from "@std/assert";
import { type TerrainOptions, Voxels, VoxelWorld } from "../mod.ts";

const worldOf = (terrain: TerrainOptions) =>
  new VoxelWorld({ chunksX: 4, chunksY: 2, chunksZ: 4, terrain });
const columns = Array.from({ length: 64 * 64 }, (_, column) => [column & 63, column >> 6] as const);

// Saves hold only the seed. If this fails, keep version 1 as it was and add a version 2.
Deno.test("version 1 of the hills is pinned", () => {
  assertEquals(worldOf({ seed: 7 }).digest(), "fceb55f23a56b470");
  assertEquals(
    worldOf({ seed: "isle", groundHeight: 17.5, amplitude: 20, scale: 9.5 }).digest(),
    "b0704152e2aae861",
  );
  assertNotEquals(worldOf({ seed: 8 }).digest(), worldOf({ seed: 7 }).digest());
});

Deno.test("the ground keeps to its height and amplitude, with sand in the hollows", () => {
  const blocks = worldOf({ seed: 3, groundHeight: 20, amplitude: 6 });
  const tops = new Set<number>();
  for (const [x, z] of columns) {
    const height = blocks.heightAt(x, z);
    const layers = [1, 2, 3, 4, height].map((depth) => blocks.get(x, height - depth, z));
    const { grass, dirt, sand, stone } = Voxels;
    assert(height >= 14 && height <= 26);
    assertEquals(
      layers,
      height < 17 ? [sand, sand, sand, stone, stone] : [grass, dirt, dirt, stone, stone],
    );
    tops.add(layers[0]);
  }
  assertEquals(tops.size, 2);
});

Deno.test("no amplitude gives a plain, and ground that is too high fills the world", () => {
  const [plain, full] = [5, 1e9].map((groundHeight) =>
    worldOf({ seed: 1, groundHeight, amplitude: 0 })
  );
  assert(columns.every(([x, z]) => plain.heightAt(x, z) === 5 && full.heightAt(x, z) === 32));
  assertEquals(plain.drainChanges().chunks, []);
});
