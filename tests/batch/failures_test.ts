/** Cancelling, and what happens when a caller, the server or every worker goes away. */
import { runSeeds } from "@basalt/core/batch";
import { bullmq } from "@basalt/core/batch/bullmq";
import {
  assert,
  assertEquals,
  assertFalse,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import { closedPort, runScript, runWorkerCommand, until, urlAt } from "./cluster.ts";
import { MODULE, range, testOnCluster } from "./fixtures.ts";

const runAt = (url: string) => runSeeds({ module: MODULE, seeds: [1], runner: bullmq({ url }) });

async function assertFailsSafely(batch: Promise<unknown>, message: string): Promise<void> {
  assertFalse(Deno.inspect(await assertRejects(() => batch, Error, message)).includes("sesame"));
}

testOnCluster("cancelling removes the jobs, and frees a stuck worker", async (fixture) => {
  const { cluster, folder, run, starts, batchKeys } = fixture;
  await cluster.startWorker(MODULE);
  const stop = new AbortController();
  const batch = run({ seeds: Array(1000).fill("gate"), input: folder.root, signal: stop.signal });
  await until("the gate", () => starts().length > 0);
  assert((await batchKeys()).length > 3);
  stop.abort(new Error("enough"));
  await assertRejects(() => batch, Error, "enough");
  assertEquals(await batchKeys(), []);
  assertEquals(await run({ seeds: [1], input: "next" }), [[1, "next"]]);
  assertEquals(starts().length, 1);
});

testOnCluster("a killed caller's keys expire, which frees the worker", async (fixture) => {
  const { cluster, folder, run, starts, redis, batchKeys } = fixture;
  await cluster.startWorker(MODULE);
  folder.write(
    "caller.ts",
    `import { runSeeds } from "@basalt/core/batch";
    import { bullmq } from "@basalt/core/batch/bullmq";
    const [module, input, url] = Deno.args;
    await runSeeds({ module, input, seeds: Array(1000).fill("gate"), runner: bullmq({ url }) });`,
  );
  const caller = runScript(folder.path("caller.ts"), MODULE.href, folder.root, cluster.url);
  try {
    await until("the gate", () => starts().length > 0);
    await until("every key to have an expiry", async () => {
      const keys = await redis.keys("*");
      return !(await Promise.all(keys.map((key) => redis.pttl(key)))).includes(-1);
    });
  } finally {
    await caller.kill();
  }
  // Rather than wait a minute.
  for (const key of await redis.keys("basalt:batch:*")) await redis.pexpire(key, 1);
  assertEquals(await run({ seeds: [1], input: "next" }), [[1, "next"]]);
  assertEquals(starts().length, 1);
  assertEquals(await batchKeys(), []);
});

testOnCluster("a seed that kills every worker fails its batch, by name", async (fixture) => {
  const { cluster, run, redis, batchKeys } = fixture;
  let isOver = false;
  const batch = run({ seeds: [...range(100), "kills", ...range(100)] });
  const failure = assertRejects(() => batch, Error, 'Cannot play seed "kills": 3 workers died')
    .finally(() => isOver = true);
  while (!isOver) {
    const worker = await cluster.startWorker(MODULE, 2).catch(() => undefined);
    await until("the worker's end", () => isOver || !worker || worker.hasEnded);
    // Rather than wait for the dead worker's locks to expire.
    for (const lock of await redis.keys("*:lock")) await redis.del(lock);
  }
  await failure;
  assertEquals(await batchKeys(), []);
});

testOnCluster("a batch fails when its last worker has gone", async (fixture) => {
  const { cluster, folder, run, starts, redis } = fixture;
  const worker = await cluster.startWorker(MODULE);
  const runner = bullmq({ url: cluster.url, waitSeconds: 0 });
  const batch = run({ seeds: ["gate"], input: folder.root, runner });
  const failure = assertRejects(() => batch, Error, 'died. The first unfinished seed is "gate"');
  await until("the gate", () => starts().length > 0);
  await worker.kill();
  await redis.del("basalt:workers");
  await failure;
  assertEquals(await redis.keys("*"), []);
});

testOnCluster("a batch fails when the server loses its keys", async (fixture) => {
  const { cluster, folder, run, starts, redis } = fixture;
  await cluster.startWorker(MODULE);
  for (const [pattern, message] of [["*-0", "without a result"], ["*:batch:*", "no longer has"]]) {
    const before = starts().length;
    const failure = assertRejects(
      () => run({ seeds: ["gate"], input: folder.root }),
      Error,
      message,
    );
    await until("the gate", () => starts().length > before);
    await redis.del(await redis.keys(pattern));
    await failure;
  }
});

testOnCluster("a server that dies ends the batch and the worker", async (fixture) => {
  const { cluster, folder, run, starts } = fixture;
  const worker = await cluster.startWorker(MODULE);
  const message = `Cannot use the Redis server at 127.0.0.1:${cluster.port}`;
  const failure = assertFailsSafely(run({ seeds: ["gate"], input: folder.root }), message);
  await until("the gate", () => starts().length > 0);
  await cluster.server.kill();
  await failure;
  assertEquals(await worker.exitCode, 1);
  assertStringIncludes(worker.output, message);
  assertFalse(worker.output.includes("sesame"));
});

testOnCluster("a wrong password is an error that does not show it", async ({ cluster }) => {
  const url = urlAt(cluster.port, "wrong sesame");
  await assertFailsSafely(runAt(url), "password is wrong or missing");
  await assertFailsSafely(runAt(urlAt(cluster.port, "")), "password is wrong or missing");
  await assertFailsSafely(runAt(`${cluster.url}/99`), "DB index is out of range");
  const worker = runWorkerCommand("--url", url, MODULE.href);
  assertEquals(await worker.exitCode, 1);
  assertEquals(
    worker.output,
    `Cannot connect to the Redis server at 127.0.0.1:${cluster.port}: the user name or password is wrong or missing\n`,
  );
});

Deno.test("a closed port and a silent listener are errors", async () => {
  const port = closedPort();
  await assertFailsSafely(runAt(urlAt(port)), `connect to the Redis server at 127.0.0.1:${port}`);
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  await assertFailsSafely(runAt(urlAt(listener.addr.port)), "has not answered for 5 seconds");
});

Deno.test("the worker's command refuses bad arguments", async () => {
  const url = urlAt(closedPort());
  const cases = {
    "it needs --url and one module": [MODULE.href],
    "--workers must be": ["--url", url, "--workers=0", MODULE.href],
    "Module not found": ["--url", url, "no_such_module.ts"],
  };
  for (const [message, args] of Object.entries(cases)) {
    const worker = runWorkerCommand(...args);
    assertEquals(await worker.exitCode, 1);
    assertStringIncludes(worker.output, message);
  }
});
