import { assert, assertEquals } from "@std/assert";
import { deno, ROOT, succeeding } from "../dev/harness.ts";

for (const [name, staying] of [["no agent", "0"], ["an agent", "1"]]) {
  Deno.test(`despawned waves leave no searches in memory, with ${name} between them`, async () => {
    const script = new URL("crowd_waves.ts", import.meta.url).href;
    const { out } = await succeeding(deno(ROOT, "run", "--v8-flags=--expose-gc", script, staying));
    const { made, searches, members } = JSON.parse(out);
    assertEquals(made, 20);
    // Scratch space keeps the last search, and the roster keeps a few spare members.
    assert(searches <= 1, out);
    assert(members < 100, out);
  });
}
