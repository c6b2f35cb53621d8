/** The caller's side of a batch. It keeps a few jobs in the queue, and collects the replies. */
import type { Buffer } from "node:buffer";
import { Queue } from "bullmq";
import { show } from "../../errors/checks.ts";
import type { Batch } from "../runner.ts";
import type { Address } from "./address.ts";
import { type Chunk, Chunks } from "./chunks.ts";
import { Connection } from "./connection.ts";
import { decode, encode, encodeSeeds, type JobData, type JobReply } from "./messages.ts";
import { BATCH_SECONDS, PREFIX, RENEW_MILLISECONDS, Store, type WorkerInfo } from "./store.ts";
import { versionOf } from "./version.ts";

export interface CallerOptions {
  readonly address: Address;
  readonly waitSeconds: number;
  readonly onNotice: (message: string) => void;
}

export async function runOnQueue(batch: Batch, options: CallerOptions): Promise<void> {
  let data: Buffer;
  try {
    // The copy throws the same error as a local run, for an input that cannot be cloned.
    data = encode(structuredClone({ task: batch.task, input: batch.input }));
  } catch (error) {
    return batch.fail(0, error);
  }
  const { hash } = await versionOf(batch.module);
  if (batch.signal.aborted) return;
  const connection = new Connection(options.address);
  const close = (): void => connection.close();
  try {
    batch.signal.addEventListener("abort", close);
    await connection.open();
    batch.signal.removeEventListener("abort", close);
    await new Caller(batch, options, connection, hash).run(data);
  } finally {
    close();
  }
}

class Caller {
  readonly #id = crypto.randomUUID();
  readonly #batch: Batch;
  readonly #options: CallerOptions;
  readonly #connection: Connection;
  readonly #version: string;
  readonly #store: Store;
  readonly #queue: Queue<JobData>;
  readonly #chunks: Chunks;
  /** The jobs that have had no reply, by ID. */
  readonly #jobs = new Map<string, Chunk>();
  #jobsAdded = 0;
  #seedsDone = 0;
  /** Those of all the workers with the right version. */
  #threads = 0;
  #hasHadWorker = false;
  #waitingSince: number | undefined;

  constructor(batch: Batch, options: CallerOptions, connection: Connection, version: string) {
    this.#batch = batch;
    this.#options = options;
    this.#connection = connection;
    this.#version = version;
    this.#store = new Store(connection, version);
    this.#chunks = new Chunks(batch.seeds.length);
    this.#queue = new Queue(version, {
      connection: connection.redis,
      prefix: PREFIX,
      skipMetasUpdate: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    // The connection reports the same errors.
    this.#queue.on("error", () => {});
  }

  async run(data: Buffer): Promise<void> {
    const { seeds, signal } = this.#batch;
    try {
      await this.#store.createBatch(this.#id, data);
      let checkedAt = -Infinity;
      while (this.#seedsDone < seeds.length && !signal.aborted) {
        if (performance.now() - checkedAt >= RENEW_MILLISECONDS) {
          await this.#renew();
          this.#countThreads(await this.#store.workers());
          checkedAt = performance.now();
        }
        await this.#addJobs();
        for (const reply of await this.#store.takeReplies(this.#id)) this.#receive(reply);
      }
    } finally {
      // A failure here must not replace the batch's outcome, and whatever is left expires.
      await this.#removeKeys().catch(() => {});
    }
  }

  /** Keeps one job waiting behind each thread's own, however many seeds there are. */
  async #addJobs(): Promise<void> {
    const added = [];
    while (this.#jobs.size < 2 * this.#threads + 1) {
      const chunk = this.#chunks.take(this.#threads);
      if (!chunk) break;
      const { start, count, crashes } = chunk;
      const jobId = `${this.#id}-${this.#jobsAdded++}`;
      const seeds = encodeSeeds(this.#batch.seeds.slice(start, start + count));
      const data = { version: this.#version, batch: this.#id, seeds, crashes };
      this.#jobs.set(jobId, chunk);
      added.push({ name: "seeds", data, opts: { jobId } });
    }
    if (added.length === 0) return;
    await this.#connection.watch(this.#queue.addBulk(added));
    await this.#store.renewBatch(this.#id, added.map(({ opts }) => opts.jobId));
  }

  #receive(bytes: Buffer): void {
    const reply = decode<JobReply>(bytes);
    const chunk = this.#jobs.get(reply.jobId);
    // A job has two replies if its first worker was wrongly taken for dead.
    if (!chunk) return;
    this.#jobs.delete(reply.jobId);
    this.#chunks.settle(chunk, reply, bytes.length);
    this.#seedsDone += reply.results.length;
    reply.results.forEach((result, offset) => this.#batch.finish(chunk.start + offset, result));
    if (reply.error) this.#batch.fail(chunk.start + reply.results.length, reply.error);
  }

  async #renew(): Promise<void> {
    const jobIds = [...this.#jobs.keys()];
    await this.#store.renewBatch(this.#id, jobIds);
    if (!await this.#store.hasBatch(this.#id)) {
      throw this.#connection.describe(
        `it no longer has the batch. Its keys were deleted, or this process was suspended for ${BATCH_SECONDS} seconds`,
      );
    }
    if (await this.#store.hasLostJob(this.#id, jobIds)) {
      throw this.#connection.describe(
        "a job was removed without a result. See the workers' logs, and check that the server does not evict keys",
      );
    }
  }

  #countThreads(workers: readonly WorkerInfo[]): void {
    const matching = workers.filter(({ version }) => version === this.#version);
    this.#threads = matching.reduce((sum, { threads }) => sum + threads, 0);
    if (matching.length > 0) {
      this.#hasHadWorker = true;
      this.#waitingSince = undefined;
      return;
    }
    const isNew = this.#waitingSince === undefined;
    this.#waitingSince ??= performance.now();
    const reason = this.#explainWait(workers);
    if (performance.now() - this.#waitingSince >= this.#options.waitSeconds * 1000) {
      throw new Error(`Cannot run the batch: ${reason}`);
    }
    if (isNew) this.#options.onNotice(`Waiting for a worker: ${reason}`);
  }

  #explainWait(others: readonly WorkerInfo[]): string {
    const server = this.#options.address.name;
    if (this.#hasHadWorker) {
      const starts = [...this.#jobs.values()].map(({ start }) => start);
      const first = show(this.#batch.seeds[Math.min(...starts)]);
      return `every worker for this module at ${server} has stopped or died` +
        (starts.length > 0 ? `. The first unfinished seed is ${first}` : "");
    }
    if (others.length === 0) {
      return `no worker is connected to ${server}. Start one with ` +
        '"deno run -A @basalt/core/batch/bullmq --url URL MODULE"';
    }
    const versions = [...new Set(others.map(({ version }) => show(version)))].join(", ");
    return `the workers at ${server} run another module or another version of it (${versions}, ` +
      `not "${this.#version}"). Restart them with the same code and the same Basalt as here`;
  }

  async #removeKeys(): Promise<void> {
    try {
      await this.#store.deleteBatch(this.#id);
      // Not `#jobs`, because a job stays in the queue for a moment after its reply.
      const jobIds = await this.#connection.watch(this.#queue.getRanges(["waiting", "active"]));
      const ours = jobIds.filter((jobId) => jobId.startsWith(this.#id));
      await Promise.all(ours.map((jobId) => this.#removeJob(jobId)));
      await this.#store.deleteQueueIfIdle();
    } finally {
      await this.#connection.watch(this.#queue.close());
    }
  }

  async #removeJob(jobId: string): Promise<void> {
    // A job is locked at most once here, since a worker drops the jobs of a deleted batch.
    if (await this.#connection.watch(this.#queue.remove(jobId)) === 1) return;
    await this.#store.unlockJob(jobId);
    await this.#connection.watch(this.#queue.remove(jobId));
  }
}
