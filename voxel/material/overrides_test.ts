import { assert, assertEquals } from "@std/assert";
import { wilderness } from "../mod.ts";
import { definitionsOf, VoxelMaterials, withMaterials } from "./materials.ts";

Deno.test("a game's definition overrides only the options that it gives of a generator's material", () => {
  const given = new VoxelMaterials([{ name: "water", color: 255 }, {
    name: "flower",
    shape: "cube",
  }]);
  const table = withMaterials(given, wilderness.materials);
  const { id, color, solid, fluid } = table.get("water");
  assertEquals([id, color, solid, fluid], [5, 255, false, { spread: 7 }]);
  assertEquals([table.get("flower").shape, table.get("flower").color], [undefined, 0xe8c83c]);
  assert(withMaterials(table, [{ name: "water", emits: 9 }]) === table);

  const workersCopy = new VoxelMaterials(structuredClone(definitionsOf(table)));
  assertEquals(withMaterials(workersCopy, wilderness.materials).all, table.all);
});
