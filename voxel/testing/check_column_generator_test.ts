import { GameRandom } from "@basalt/core";
import { assertEquals, assertThrows } from "@std/assert";
import { wrong } from "../fixtures_test.ts";
import { type ColumnGenerator, hills, VoxelMaterials, wilderness } from "../mod.ts";
import { checkColumnGenerator } from "./mod.ts";

const named = (generateColumn: ColumnGenerator["generateColumn"]): ColumnGenerator => ({
  name: "mine",
  version: 1,
  generateColumn,
});

function assertCaught(generator: ColumnGenerator): void {
  assertThrows(
    () => checkColumnGenerator(generator, { chunksY: 1 }),
    Error,
    "mine depends on the order",
  );
}

Deno.test("the built-in generator does not depend on the order of generation", () => {
  checkColumnGenerator(wilderness, { chunksY: 4, seeds: [7, "7"] });
});

Deno.test("it catches a random stream that columns share", () => {
  const random = new GameRandom(1);
  assertCaught(named((column) => column.set(column.minX, random.int(0, 16), column.minZ, "sand")));
});

Deno.test("it catches a branch that is left for the next column, and names the voxel", () => {
  for (const side of [-16, 16]) {
    const pending = new Set<string>();
    const generator = named((column, seed) => {
      const { minX, minZ } = column;
      pending.add(`${seed} ${minX + side} ${minZ}`);
      if (pending.has(`${seed} ${minX} ${minZ}`)) column.set(minX + 1, 5, minZ + 2, "dirt");
    });
    const { message } = assertThrows(() => checkColumnGenerator(generator), Error);
    const [, x, z] = /voxel at (-?\d+), 5, (-?\d+) was empty at first, and dirt/.exec(message)!;
    assertEquals([Number(x) & 15, Number(z) & 15], [1, 2]);
  }
});

Deno.test("it passes on options and materials, and refuses bad settings", () => {
  const layer: ColumnGenerator<{ material: string }> = {
    name: "layer",
    version: 1,
    defaults: { material: "missing" },
    generateColumn: (column, _, { material }) => column.set(column.minX, 0, column.minZ, material),
  };
  const materials = new VoxelMaterials([{ name: "clay" }]);
  checkColumnGenerator(layer, { chunksY: 1, seeds: [1], materials, options: { material: "clay" } });
  assertThrows(() => checkColumnGenerator(layer), Error, "missing");
  assertThrows(() => checkColumnGenerator(wrong(hills)), Error, "generateColumn");
  assertThrows(() => checkColumnGenerator(layer, { seeds: [] }), Error, "not empty");
  assertThrows(() => checkColumnGenerator(layer, { around: [{ x: 0, z: 3e6 }] }), Error, "z must");
});

Deno.test("it catches local coordinates, but allows a column that draws only on its neighbour", () => {
  const local = named((column) => column.fill(3, 3, 0, 9, "stone"));
  assertThrows(() => checkColumnGenerator(local, { chunksY: 1 }), Error, "every write was dropped");
  const beside = named((column) => column.set(column.minX - 1, 0, column.minZ, "stone"));
  checkColumnGenerator(beside, { chunksY: 1 });
});
