import { assert, assertEquals } from "@std/assert";
import { runWithGpu } from "../devices/gpu_process.ts";

Deno.test("10,000 rounds of spawning, despawning and remeshing leave nothing behind", async () => {
  const flags = ["-A", "--v8-flags=--expose-gc"];
  const printed = await runWithGpu(new URL("churn.ts", import.meta.url), { flags });
  const { held: [, half, , end] } = JSON.parse(printed);
  assertEquals([end.geometries, end.onGpu], [half.geometries, half.onGpu]);
  assert(end.geometries < 10);
  // Under 100 bytes a round, where one kept geometry is some thousands.
  assert(end.bytes - half.bytes < 500_000, `it grew by ${end.bytes - half.bytes} bytes`);
});
