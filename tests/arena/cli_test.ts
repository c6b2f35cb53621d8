import { assertEquals, assertStringIncludes } from "@std/assert";
import { deno, ROOT } from "../dev/harness.ts";

Deno.test("--help does not load the level, and so needs no permission", async () => {
  const { code, out, err } = await deno(ROOT, "run", "--quiet", "examples/arena/main.ts", "--help");
  assertEquals([code, err], [0, ""]);
  assertStringIncludes(out, "Usage: deno task arena");
});
