import { assertEquals } from "@std/assert";
import { emptyWorld, field, testRefusals } from "../fixtures_test.ts";
import { raycast, type Vec3, Voxels } from "../mod.ts";

const cast = (origin: Vec3, direction: Vec3, range?: number) => {
  const hit = raycast(field(4), origin, direction, range);
  return hit && [hit.voxel, hit.normal, hit.distance];
};

Deno.test("from whole numbers and along axes", () => {
  assertEquals(cast([8, 10, 8], [0, -1, 0]), [[8, 3, 8], [0, 1, 0], 6]);
  assertEquals(cast([8, 4, 8], [-0, -5, -0]), [[8, 3, 8], [0, 1, 0], 0]);
  assertEquals(cast([8, 4, 8], [0, 1, 0]), undefined);
  assertEquals(cast([8, 4, 8], [1, 0, 0]), undefined);
});

Deno.test("from outside the world, however far", () => {
  assertEquals(cast([-10, 2.5, 3], [1, 0, 0]), [[0, 2, 3], [-1, 0, 0], 10]);
  assertEquals(cast([32, 2.5, 3], [-1, 0, 0]), [[31, 2, 3], [1, 0, 0], 0]);
  assertEquals(cast([5, 1e12, 5], [0, -1e-300, 0]), [[5, 3, 5], [0, 1, 0], 1e12 - 4]);
  assertEquals(cast([-10, 2.5, 3], [-1, 0, 0]), undefined);
  assertEquals(cast([0, 2.5, 3], [-1, 0, 0]), undefined);
});

Deno.test("from inside a block, it hits that block by no face", () => {
  assertEquals(cast([8.5, 2.5, 8.5], [1, 1, 0]), [[8, 2, 8], [0, 0, 0], 0]);
  assertEquals(cast([8, 2, 8], [0, 1, 0]), [[8, 2, 8], [0, 0, 0], 0]);
});

Deno.test("the range includes its end, and an infinite one ends", () => {
  assertEquals([cast([8, 10, 8], [0, -1, 0], 6)?.[2], cast([8, 10, 8], [0, -1, 0], 5.99)], [
    6,
    undefined,
  ]);
  for (const direction of [[1, 0, 0], [1, 1e-320, -1], [0.3, 0.2, 0.9]] as Vec3[]) {
    assertEquals(raycast(emptyWorld(), [1, 1, 1], direction, Infinity), undefined);
  }
});

Deno.test("it does not slip between blocks that meet at an edge", () => {
  const blocks = emptyWorld();
  for (let x = 0; x < 32; x++) blocks.edit(x, 0, 31 - x, Voxels.stone);
  assertEquals(raycast(blocks, [0.5, 0.5, 0.5], [1, 0, 1])?.material, Voxels.stone);
});

Deno.test("it passes what is not solid, unless told what to stop at", () => {
  const blocks = field();
  const down = [[4, 9, 4], [0, -1, 0], 20] as const;
  blocks.edit(4, 2, 4, "water");
  blocks.edit(4, 5, 4, "glass");
  const distances = [undefined, { stopsAt: ({ name }: { name: string }) => name !== "glass" }].map((
    options,
  ) => raycast(blocks, ...down, options)?.distance);
  assertEquals(distances, [3, 6]);
  blocks.edit(4, 5, 4, Voxels.empty);
  assertEquals(raycast(blocks, ...down)?.distance, 8);
});

testRefusals({
  "no direction": [(blocks) => raycast(blocks, [0, 0, 0], [0, 0, 0]), "its direction is zero"],
  "a NaN origin": [
    (blocks) => raycast(blocks, [0, NaN, 0], [1, 0, 0]),
    "origin[1] must be a finite number",
  ],
  "a NaN range": [
    (blocks) => raycast(blocks, [0, 0, 0], [1, 0, 0], NaN),
    "maxDistance must be 0 or more",
  ],
});
