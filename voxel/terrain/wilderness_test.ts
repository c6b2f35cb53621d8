import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { Voxels, VoxelWorld, wilderness } from "../mod.ts";
import { Landscape } from "./wilderness/landscape.ts";

const worldOf = (chunksY: number, seed = 7) => VoxelWorld.endless({ chunksY, terrain: { seed } });
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/** Places along a line where the sea meets land with a cave entrance, which is where it could leak. */
function coasts(landscape: Landscape, startX: number, count: number): [x: number, z: number][] {
  const found: [number, number][] = [];
  const isSea = (x: number) => landscape.heightAt(x, -700) < landscape.seaLevel;
  for (let x = startX; found.length < count; x += 8) {
    if (landscape.caveRoofAt(x, -700) === 0 && isSea(x) !== isSea(x + 8)) found.push([x, -700]);
  }
  return found;
}

Deno.test("water is at rest: it has only water or solid blocks beside and below it", () => {
  for (const chunksY of [1, 2, 8]) {
    const blocks = worldOf(chunksY);
    const water = blocks.materials.idOf("water");
    const landscape = new Landscape(7, blocks.sizeY);
    const holds = (x: number, y: number, z: number) =>
      blocks.isSolid(x, y, z) || blocks.get(x, y, z) === water;
    let count = 0;
    for (const [centerX, centerZ] of coasts(landscape, -1_000_000, 16)) {
      for (let z = centerZ - 16; z < centerZ + 16; z++) {
        for (let x = centerX - 16; x < centerX + 16; x++) {
          for (let y = 0; y < landscape.seaLevel + 2; y++) {
            if (blocks.get(x, y, z) !== water) continue;
            count++;
            const isHeld = holds(x, y - 1, z) &&
              SIDES.every(([dx, dz]) => holds(x + dx, y, z + dz));
            if (!isHeld) throw new Error(`water leaks at ${[x, y, z]} with ${chunksY} chunks`);
          }
        }
      }
    }
    assert(count > 1000);
  }
});

Deno.test("the land has the same mix of sea, biomes and heights at 2,000 km as at the origin", () => {
  const landscape = new Landscape(7, 128);
  const [near, far] = [0, -2_000_000].map((offset) => {
    const shares = new Map<string, number>();
    let highest = 0;
    for (let at = 0; at < 10_000; at++) {
      const x = offset + at % 100 * 311, z = offset + Math.floor(at / 100) * 311;
      const height = landscape.heightAt(x, z);
      const kind = height < landscape.seaLevel ? "sea" : landscape.biomeAt(x, z, height);
      shares.set(kind, (shares.get(kind) ?? 0) + 1e-4);
      highest = Math.max(highest, height);
    }
    assert(highest > 110);
    return shares;
  });
  assertEquals(near.size, 8);
  for (const [kind, share] of near) {
    assert(share > 0.02, kind);
    assertAlmostEquals(far.get(kind)!, share, 0.025, kind);
  }
});

Deno.test("the origin is dry, open ground for any seed and height", () => {
  for (const chunksY of [1, 2, 3, 8, 64]) {
    for (let seed = 0; seed < 20; seed++) {
      const blocks = worldOf(chunksY, seed);
      const landscape = new Landscape(seed, blocks.sizeY);
      const height = blocks.heightAt(0, 0);
      assertEquals(height, landscape.heightAt(0, 0));
      assert(height > landscape.seaLevel && height <= blocks.sizeY - 2, `${[chunksY, seed]}`);
    }
  }
});

Deno.test("trees are whole across borders and stand on ground, above caves and ore", () => {
  const blocks = worldOf(8);
  const landscape = new Landscape(7, 128);
  const nameAt = (x: number, y: number, z: number) => blocks.blockAt(x, y, z).material.name;
  const underground = new Set<string>();
  let borderTrees = 0;
  for (let z = -64; z < 32; z++) {
    for (let x = -64; x < 32; x++) {
      const ground = landscape.heightAt(x, z);
      assertEquals(blocks.get(x, 0, z), Voxels.stone);
      for (let y = 0; y < ground - 4; y++) underground.add(nameAt(x, y, z));
      if (nameAt(x, ground, z) !== "log") continue;
      assert(blocks.isSolid(x, ground - 1, z));
      let top = ground;
      while (nameAt(x, top + 1, z) === "log") top++;
      assert(SIDES.every(([dx, dz]) => blocks.isSolid(x + dx, top, z + dz)), `${[x, z]}`);
      if ((x + 1 & 15) < 2 || (z + 1 & 15) < 2) borderTrees++;
    }
  }
  assert(borderTrees > 10);
  assertEquals([...underground].sort(), ["coal_ore", "empty", "gold_ore", "iron_ore", "stone"]);
});

Deno.test("a bounded world has the same terrain as that part of an endless one", () => {
  const terrain = { seed: 3, generator: wilderness };
  const bounded = new VoxelWorld({ chunksX: 2, chunksY: 4, chunksZ: 2, terrain });
  const endless = worldOf(4, 3);
  for (let at = 0; at < 32 * 32 * 64; at++) {
    const x = at & 31, y = at >> 10, z = at >> 5 & 31;
    assert(bounded.get(x, y, z) === endless.get(x, y, z));
  }
});
