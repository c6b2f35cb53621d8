/**
 * Spreads `runSeeds` and `explore` over many machines, through BullMQ on a Redis or Valkey server.
 *
 * On each machine, run this entry point with the module that it should play:
 *
 * ```sh
 * deno run -A @basalt/core/batch/bullmq --url redis://queue.example:6379 play_seed.ts
 * ```
 *
 * Then give the batch a runner:
 *
 * ```ts ignore
 * import { runSeeds } from "@basalt/core/batch";
 * import { bullmq } from "@basalt/core/batch/bullmq";
 *
 * const results = await runSeeds({
 *   module: new URL("./play_seed.ts", import.meta.url),
 *   seeds: Array.from({ length: 100_000 }, (_, seed) => seed),
 *   runner: bullmq({ url: "redis://queue.example:6379" }),
 * });
 * ```
 *
 * @module
 */
// This must come before BullMQ, whose optional peer it is. Otherwise Deno cannot find BullMQ when a
// program with no lock file loads this module with `import()`.
import "ioredis";
import { runCommand } from "./command.ts";

export { bullmq, type BullmqOptions } from "./bullmq.ts";

if (import.meta.main) runCommand(Deno.args).then(Deno.exit);
