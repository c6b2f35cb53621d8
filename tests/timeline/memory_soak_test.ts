import { assert } from "@std/assert";

const MAX_BYTES = 4_000_000;

Deno.test("the memory that history holds is about its bytes, and within its budget", async () => {
  const script = new URL("./measure_memory.ts", import.meta.url).href;
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-qA", "--no-check", "--v8-flags=--expose-gc", script, "20", String(MAX_BYTES)],
    stderr: "inherit",
  }).output();
  const report = new TextDecoder().decode(stdout);
  const { bytes, mostBytes, freedBytes } = JSON.parse(report);
  assert(mostBytes <= MAX_BYTES && bytes > MAX_BYTES / 2, report);
  assert(freedBytes > bytes / 2 && freedBytes < 1.25 * bytes, report);
});
