import { assertEquals } from "@std/assert";
import { until } from "./cluster.ts";
import { MODULE, range, testOnCluster } from "./fixtures.ts";

for (const signal of ["SIGKILL", "SIGTERM"] as const) {
  testOnCluster(`after ${signal} to one of two workers, each seed counts once`, async (fixture) => {
    const { cluster, folder, run, starts, batchKeys } = fixture;
    const workers = await Promise.all([cluster.startWorker(MODULE), cluster.startWorker(MODULE)]);
    const seeds = [...range(200), "gate", ...range(200).map((seed) => 200 + seed)];
    const reported: unknown[] = [];
    const batch = run({ seeds, input: folder.root, onProgress: ({ seed }) => reported.push(seed) });
    await until("the gate", () => starts().length > 0);
    const victim = workers.find(({ pid }) => pid === starts()[0])!;
    assertEquals(await victim.kill(signal), signal === "SIGTERM" ? 0 : 137);
    folder.write("open", "");
    assertEquals(
      await batch,
      seeds.map((seed) => seed === "gate" ? "passed" : [seed, folder.root]),
    );
    assertEquals(reported.toSorted(), seeds.toSorted());
    assertEquals(starts(), [victim.pid, workers.find((worker) => worker !== victim)!.pid]);
    assertEquals(await batchKeys(), []);
  });
}

testOnCluster("a seed that blocks its thread keeps its lock", async (fixture) => {
  const { cluster, folder, run, starts, redis } = fixture;
  await cluster.startWorker(MODULE, 2);
  const batch = run({ seeds: ["gate"], input: folder.root });
  await until("the gate", () => starts().length > 0);
  const [lock] = await redis.keys("*:lock");
  const expiry = async () => Number(await redis.call("PEXPIRETIME", lock));
  const first = await expiry();
  await until("a renewal", async () => await expiry() > first);
  folder.write("open", "");
  assertEquals(await batch, ["passed"]);
  assertEquals(starts().length, 1);
});

testOnCluster("a job that two workers finish counts once", async (fixture) => {
  const { cluster, folder, run, starts, redis } = fixture;
  await Promise.all([cluster.startWorker(MODULE), cluster.startWorker(MODULE)]);
  const counts: number[] = [];
  const batch = run({
    seeds: ["gate"],
    input: folder.root,
    onProgress: ({ done }) => counts.push(done),
  });
  await until("the gate", () => starts().length > 0);
  // As if its worker had been cut off for a while.
  await redis.del(await redis.keys("*:lock"));
  await until("a second start", () => starts().length > 1);
  folder.write("open", "");
  assertEquals(await batch, ["passed"]);
  assertEquals(counts, [1]);
});
