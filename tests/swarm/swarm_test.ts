import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { deno, ROOT, succeeding } from "../dev/harness.ts";

const swarm = (...args: string[]) => deno(ROOT, "task", "--quiet", "swarm", ...args);
const digestIn = (out: string) => /^digest ([0-9a-f]{16})$/m.exec(out)![1];

Deno.test("the swarm runs on the kernels, times each stage, and has the same digest without them", async () => {
  const { out } = await succeeding(swarm("--ticks", "20"));
  assertStringIncludes(out, "100000 entities");
  assertStringIncludes(out, "SIMD kernels: on");
  const times = [...out.matchAll(/ ([\d.]+) ms$/gm)].map(([, time]) => Number(time));
  assertEquals(times.length, 8);
  assert(times.every((time) => time > 0), `a stage names no system:\n${out}`);
  const plain = await succeeding(swarm("--ticks", "20", "--no-simd"));
  assertStringIncludes(plain.out, "SIMD kernels: off");
  assertEquals(digestIn(plain.out), digestIn(out));
});

Deno.test("the swarm refuses a bad argument in one line", async () => {
  const { code, err } = await swarm("--ticks", "many");
  assertEquals([code, err], [2, '--ticks must be a whole number, 0 or more, not "many"\n']);
});
