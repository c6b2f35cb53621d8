import { bullmq } from "@basalt/core/batch/bullmq";
import { assert, assertEquals, assertNotEquals, assertRejects } from "@std/assert";
import { Queue } from "bullmq";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { versionOf } from "../../core/batch/bullmq/version.ts";
import { deno, Folder, ROOT, succeeding } from "../dev/harness.ts";
import { until } from "./cluster.ts";
import { range, testOnCluster } from "./fixtures.ts";

function writeGame(folder: Folder, name: string, factor: number, newline = "\n"): URL {
  folder.write(`${name}/rules.ts`, `export const factor = ${factor};${newline}`);
  const lines = [
    'import { factor } from "./rules.ts";',
    "export default (seed) => seed < 0 ? Deno.exit() : seed * factor;",
  ];
  folder.write(`${name}/play.ts`, lines.join(newline));
  return pathToFileURL(folder.path(`${name}/play.ts`));
}

testOnCluster("only workers of the same version get the jobs", async ({ cluster, folder, run }) => {
  const module = writeGame(folder, "here", 2);
  const impatient = { module, seeds: [1], runner: bullmq({ url: cluster.url, waitSeconds: 0 }) };
  await assertRejects(() => run(impatient), Error, "no worker is connected to 127.0.0.1");
  await cluster.startWorker(writeGame(folder, "other", 3));
  await assertRejects(() => run(impatient), Error, "another module or another version");

  const notices: string[] = [];
  const onNotice = (notice: string) => notices.push(notice);
  const runner = bullmq({ url: cluster.url, waitSeconds: Infinity, onNotice });
  const batch = run({ module, seeds: range(100), runner });
  await until("a notice", () => notices.length > 0);
  await cluster.startWorker(writeGame(folder, "on windows/game", 2, "\r\n"));
  assertEquals(await batch, range(100).map((seed) => seed * 2));
  assertEquals(notices.length, 1);
});

testOnCluster("a worker never runs code that was edited after its start", async (fixture) => {
  const { cluster, folder, run } = fixture;
  const module = writeGame(folder, "here", 2);
  const worker = await cluster.startWorker(writeGame(folder, "there", 2));
  writeGame(folder, "there", 3);
  assertEquals(await run({ module, seeds: [5] }), [10]);
  // This ends the thread, and a new one would load the edit.
  await assertRejects(() => run({ module, seeds: [-1] }), Error, "Deno.exit");
  const batch = run({ module, seeds: [5] });
  assert(await worker.prints("its files have changed"));
  assertEquals(await worker.exitCode, 1);
  await cluster.startWorker(module);
  assertEquals(await batch, [10]);
});

testOnCluster("a worker refuses a job that is not for its module", async (fixture) => {
  const { cluster, folder, run, redis } = fixture;
  const module = writeGame(folder, "here", 2);
  const worker = await cluster.startWorker(module);
  const queue = new Queue((await versionOf(module.href)).hash, {
    connection: redis,
    prefix: "basalt",
  });
  await queue.add("seeds", { module: writeGame(folder, "other", 3).href, seeds: [1] });
  await queue.add("seeds", { version: "old", batch: crypto.randomUUID(), seeds: "", crashes: 0 });
  await queue.close();
  assert(await worker.prints("it is not a job of a Basalt batch"));
  assert(await worker.prints('another version of the module, "old"'));
  assertEquals(await run({ module, seeds: [5] }), [10]);
});

Deno.test("the version covers Basalt's own code, wherever that is", async () => {
  using folder = new Folder({
    "deno.json": JSON.stringify({ workspace: ["./core"] }),
    "print.ts": `import { versionOf } from "./core/batch/bullmq/version.ts";
      console.log((await versionOf(Deno.args[0])).hash);`,
  });
  for (const name of ["core", "deno.lock"]) {
    cpSync(join(ROOT, name), folder.path(name), { recursive: true });
  }
  const module = "data:text/javascript,export default () => 1";
  const inCopy = async () =>
    (await succeeding(deno(folder.root, "run", "-A", "print.ts", module))).out.trim();
  const { hash } = await versionOf(module);
  assertEquals(await inCopy(), hash);
  assertNotEquals((await versionOf(`${module}0`)).hash, hash);
  folder.edit(
    "core/batch/worker.ts",
    "scope.onmessage = handleJob",
    "scope.onmessage ||= handleJob",
  );
  assertNotEquals(await inCopy(), hash);
});
