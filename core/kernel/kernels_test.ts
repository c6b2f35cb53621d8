import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { boot, Crate, Drift, testRefusals, wrong } from "../fixtures_test.ts";
import type { Row } from "../mod.ts";
import { kernelsOf, ScratchColumns, useKernels } from "./kernels.ts";

/** A module with nothing in it, and one that imports a function `a.b`. */
const EMPTY = "AGFzbQEAAAA=",
  UNLINKABLE = btoa("\0asm\x01\0\0\0\x01\x04\x01`\0\0\x02\x07\x01\x01a\x01b\0\0");

Deno.test("scratch columns keep their reserved rows from one memory to the next", () => {
  const { world } = boot((game) => useKernels(game.world, EMPTY, [Drift]));
  const scratch = new ScratchColumns(world, { depth: "f64", mark: "u8" }), row = 1500 as Row;
  scratch.reserve(row, row + 1);
  scratch.columns.depth[row] = scratch.columns.mark[row] = 7;
  for (const count of [3000, 20_000]) world.spawnMany(count, () => [Drift]);
  scratch.clear("mark");
  assertEquals([scratch.columns.depth[row], scratch.columns.mark[row]], [7, 0]);
  assertEquals(kernelsOf(world, EMPTY)?.buffer, Reflect.get(scratch.columns.depth, "buffer"));
});

Deno.test("a module that cannot be linked turns SIMD off with a warning, and loses no spawn", () => {
  const { warn } = console, warnings: string[] = [];
  const game = boot((game) => useKernels(game.world, UNLINKABLE, [Drift]));
  console.warn = (text) => warnings.push(text);
  try {
    game.world.spawnMany(9000, (x) => [Drift({ x })]);
  } finally {
    console.warn = warn;
  }
  assertFalse(game.usesSimd);
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], "Cannot start a kernel");
  assertEquals(game.world.get(game.world.query(Drift).entities()[8999], Drift).x, 8999);
});

testRefusals({
  "a module's path in place of its bytes": [
    (world) => useKernels(world, "heat.wasm", [Drift]),
    "the module must be the bytes of a .wasm file, as base64",
  ],
  "a prefab among a module's types": [
    (world) => useKernels(world, EMPTY, [Crate]),
    "types must be a list of column components",
  ],
  "kernels that are added during a loop": [(world) => {
    world.spawn();
    world.query().each(() => useKernels(world, EMPTY, [Drift]));
  }, "do it in a feature"],
  "a scratch field of no known kind": [
    (world) => new ScratchColumns(world, { depth: wrong("f16") }),
    "depth must be a field kind",
  ],
});
