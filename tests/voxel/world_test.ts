import { boxesOf, VoxelMaterials, VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import {
  apply,
  check,
  edits,
  forEachVoxel,
  indexOf,
  materials,
  shapeOf,
  terrainSeed,
  voxelsOf,
  worldOf,
} from "./worlds.ts";

Deno.test("edits do what they would to a plain array, and the changes say where", () =>
  check(
    40,
    fc.property(terrainSeed, edits(10), (seed, made) => {
      const blocks = worldOf(seed);
      const voxels = voxelsOf(blocks);
      for (const edit of made) {
        const shape = shapeOf(edit);
        const changed: number[][] = [];
        forEachVoxel((x, y, z, index) => {
          const isInside = "min" in shape
            ? x >= shape.min[0] && y >= shape.min[1] && z >= shape.min[2] && x < shape.max[0] &&
              y < shape.max[1] && z < shape.max[2]
            : (x + 0.5 - shape.center[0]) ** 2 + (y + 0.5 - shape.center[1]) ** 2 +
                (z + 0.5 - shape.center[2]) ** 2 <= shape.radius ** 2;
          if (isInside && voxels[index] !== edit.material) changed.push([x, y, z]);
          if (isInside) voxels[index] = edit.material;
        });
        assertEquals(apply(blocks, edit), changed.length);
        const { chunks, edits } = blocks.drainChanges();
        assertEquals(
          new Set(chunks.map(({ x, y, z }) => `${x},${y},${z}`)),
          new Set(changed.map((at) => String(at.map((each) => each >> 4)))),
        );
        assert(changed.every((at) =>
          edits.some(({ min, max }) =>
            at.every((each, axis) => each >= min[axis] && each < max[axis])
          )
        ));
      }
      assertEquals(voxelsOf(blocks), voxels);
      const heights = new Array(1024).fill(0);
      forEachVoxel((x, y, z, index) =>
        materials.all[voxels[index]].solid && (heights[x | z << 5] = y + 1)
      );
      assertEquals(
        heights.map((_, column) =>
          blocks.heightAt(column & 31, column >> 5)
        ),
        heights,
      );
    }),
  ));

Deno.test("a save round-trips, also into a reordered table, and undoing every edit empties it", () => {
  const reordered = new VoxelMaterials([
    { name: "added" },
    ...materials.all.slice(5).reverse().map(({ name }) => ({ name })),
  ]);
  return check(
    40,
    fc.property(terrainSeed, edits(15), (seed, made) => {
      const blocks = worldOf(seed, made);
      const json = JSON.parse(JSON.stringify(blocks.toJson()));
      assertEquals(voxelsOf(VoxelWorld.fromJson(json, { materials })), voxelsOf(blocks));
      const other = VoxelWorld.fromJson(json, { materials: reordered });
      assertEquals([other.digest(), other.toJson(), other.drainChanges().chunks], [
        blocks.digest(),
        json,
        [],
      ]);

      const fresh = worldOf(seed);
      assertEquals(fresh.digest() === blocks.digest(), json.edits.length === 0);
      forEachVoxel((x, y, z) => blocks.edit(x, y, z, fresh.get(x, y, z)));
      assertEquals([blocks.toJson(), blocks.digest()], [
        { ...json, materials: [], edits: [] },
        fresh.digest(),
      ]);
    }),
  );
});

Deno.test("boxes cover each solid voxel exactly once", () =>
  check(
    60,
    fc.property(terrainSeed, edits(25), (seed, made) => {
      const blocks = worldOf(seed, made);
      const covered = new Uint16Array(32 ** 3);
      for (const { min, max } of blocks.chunks().flatMap((chunk) => boxesOf(blocks, chunk))) {
        assert(min.every((at, axis) => at < max[axis]));
        for (let z = min[2]; z < max[2]; z++) {
          for (let y = min[1]; y < max[1]; y++) {
            for (let x = min[0]; x < max[0]; x++) covered[indexOf(x, y, z)]++;
          }
        }
      }
      assertEquals(covered, voxelsOf(blocks).map((id) => Number(materials.all[id].solid)));
    }),
  ));
