import { type BatchOptions, runSeeds } from "@basalt/core/batch";
import { bullmq } from "@basalt/core/batch/bullmq";
import { Redis } from "ioredis";
import { testWith } from "../browser/requirements.ts";
import { Folder } from "../dev/harness.ts";
import { Cluster, REDIS } from "./cluster.ts";

export const MODULE = new URL("./seeds.ts", import.meta.url);

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export interface Fixture {
  readonly cluster: Cluster;
  readonly redis: Redis;
  readonly folder: Folder;
  /** Runs seeds of `MODULE` on the cluster. */
  run<Result>(options: Partial<BatchOptions<Result>>): Promise<Result[]>;
  /** The keys of batches and of their jobs. */
  batchKeys(): Promise<string[]>;
  /** The ID of the process at each start of a seed that waits at a gate in `folder`. */
  starts(): number[];
}

export function testOnCluster(name: string, test: (fixture: Fixture) => Promise<void>): void {
  testWith([REDIS], name, async () => {
    using folder = new Folder({ starts: "" });
    await using cluster = await Cluster.start();
    const redis = new Redis(cluster.url, { retryStrategy: null, disconnectTimeout: 0 });
    redis.on("error", () => {});
    const runner = bullmq({ url: cluster.url, waitSeconds: 120, onNotice() {} });
    try {
      await test({
        cluster,
        redis,
        folder,
        run: (options) => runSeeds({ module: MODULE, seeds: [], runner, ...options }),
        batchKeys: async () =>
          (await redis.keys("*")).filter((key) => /-[0-9a-f]{12}|:(wait|active|events)$/.test(key)),
        starts: () => folder.read("starts").split("\n").filter(Boolean).map(Number),
      });
    } finally {
      redis.disconnect();
    }
  });
}
