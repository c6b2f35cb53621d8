import { assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { boot, Crate, Drift, Enemy, testRefusals, wrong } from "../fixtures_test.ts";
import type { Row } from "../mod.ts";
import { kernelsOf, ScratchColumns, useKernels } from "./kernels.ts";

/** A module with nothing in it, and one that imports a function `a.b`. */
const EMPTY = "AGFzbQEAAAA=";
const UNLINKABLE = btoa("\0asm\x01\0\0\0\x01\x04\x01`\0\0\x02\x07\x01\x01a\x01b\0\0");

Deno.test("scratch columns keep their reserved rows from one memory to the next", () => {
  const { world } = boot((game) => useKernels(game.world, EMPTY, [Drift]));
  const scratch = new ScratchColumns(world, { depth: "f64", mark: "u8" });
  const row = 1500 as Row;
  scratch.reserve(row, row + 1);
  scratch.columns.depth[row] = scratch.columns.mark[row] = 7;
  for (const count of [3000, 20_000]) world.spawnMany(count, () => [Drift]);
  scratch.clear("mark");
  assertEquals([scratch.columns.depth[row], scratch.columns.mark[row]], [7, 0]);
  assertEquals(kernelsOf(world, EMPTY)?.buffer, Reflect.get(scratch.columns.depth, "buffer"));
});

Deno.test("a module that cannot be linked turns SIMD off with a warning, and loses no spawn", () => {
  const { warn } = console;
  const warnings: string[] = [];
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

Deno.test("a membership is a bit for each row, however many more rows the component has", () => {
  const { world } = boot(() => {});
  const scratch = new ScratchColumns(world, { isEnemy: "i32" });
  world.spawnMany(5000, (index) => index === 34 || index === 4999 ? [Enemy] : []);
  scratch.reserve(0, 50);
  scratch.copyMembership("isEnemy", Enemy);
  assertEquals([0, 1].map((word) => scratch.columns.isEnemy[word as Row]), [0, 1 << 2]);
});

testRefusals({
  "a module's path in place of its bytes": [
    (world) => useKernels(world, "heat.wasm", [Drift]),
    "the module must be the bytes of a .wasm file, as base64",
  ],
  "a prefab among a module's types": [
    (world) => useKernels(world, EMPTY, [Crate]),
    "types[0] must be a column component",
  ],
  "a module with a memory of its own": [
    (world) => useKernels(world, btoa(`${atob(EMPTY)}\x05\x03\x01\0\0`), []),
    "Build it with --importMemory",
  ],
  "a module with data": [
    (world) => useKernels(world, btoa(`${atob(EMPTY)}\x0b\x01\0`), []),
    "it has data",
  ],
  "a module that is cut short": [
    (world) => useKernels(world, btoa(atob(UNLINKABLE).slice(0, -2)), []),
    "the module is cut short",
  ],
  "the kernels of a module that nothing added": [
    (world) => kernelsOf(world, EMPTY),
    "no feature has passed it to useKernels",
  ],
  "the address of a column outside the kernel memory": [(world) => {
    useKernels(world, `${EMPTY}\n`, [Drift]);
    world.spawnMany(3000, () => [Crate]);
    kernelsOf(world, `${EMPTY}\n`)!.addressOf(world.columns(Crate).kilos);
  }, "it is not in the kernel memory"],
  "kernels that are added during a loop": [(world) => {
    world.spawn();
    world.query().each(() => useKernels(world, EMPTY, [Drift]));
  }, "do it in a feature"],
  "a scratch field of no known kind": [
    (world) => new ScratchColumns(world, { depth: wrong("f16") }),
    "depth must be a field kind",
  ],
});
