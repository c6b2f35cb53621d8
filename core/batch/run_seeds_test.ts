import { assertEquals, assertRejects } from "@std/assert";
import { runSeeds } from "./mod.ts";

const moduleOf = (source: string) =>
  `data:text/javascript,export default ${encodeURIComponent(source)}`;

for (const workers of [0, 3]) {
  Deno.test(`with ${workers} workers, results keep the seeds' order, and each play has its own input`, async () => {
    const module = moduleOf(`async (seed, input) => {
      await new Promise((resolve) => setTimeout(resolve, seed));
      return [seed, input.plays++];
    }`);
    const progress: number[][] = [];
    const results = await runSeeds({
      module,
      workers,
      seeds: [60, 1, 30, 2],
      input: { plays: 0 },
      onProgress: ({ done, total }) => progress.push([done, total]),
    });
    assertEquals(results, [[60, 0], [1, 0], [30, 0], [2, 0]]);
    assertEquals(progress, [[1, 4], [2, 4], [3, 4], [4, 4]]);
    assertEquals(await runSeeds({ module, workers, seeds: [] }), []);
  });

  Deno.test(`with ${workers} workers, a failure names its seed`, async () => {
    const run = (source: string) => () =>
      runSeeds({ module: moduleOf(source), workers, seeds: [1, "x"] });
    await assertRejects(
      run('(seed) => { if (seed === "x") throw new Error("oops"); }'),
      Error,
      'Cannot play seed "x": oops',
    );
    await assertRejects(run("5"), Error, "default export must be a function of the seed, but is 5");
    await assertRejects(run("() => () => {}"), Error, "could not be cloned");
  });
}

Deno.test("an abort stops a batch, even one that is stuck", async () => {
  const controller = new AbortController();
  const batch = runSeeds({
    module: moduleOf("(seed) => { while (seed === 2); }"),
    seeds: [1, 2],
    workers: 1,
    signal: controller.signal,
    onProgress: () => queueMicrotask(() => controller.abort(new Error("enough"))),
  });
  await assertRejects(() => batch, Error, "enough");
});

Deno.test("a relative module and bad options are refused", async () => {
  await assertRejects(
    () => runSeeds({ module: "./play.ts", seeds: [1] }),
    TypeError,
    "must be a full URL",
  );
  await assertRejects(
    () => runSeeds({ module: moduleOf("1"), seeds: 5 as never }),
    TypeError,
    "seeds must be a list",
  );
  await assertRejects(
    () => runSeeds({ module: moduleOf("1"), seeds: [], workers: -1 }),
    RangeError,
    "workers must be",
  );
});
