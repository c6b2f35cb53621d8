/** A worker process: it takes jobs from the queue of its module's version, and plays their seeds. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker } from "bullmq";
import { messageOf, show } from "../../errors/checks.ts";
import type { Thread } from "../executor.ts";
import type { Address } from "./address.ts";
import { Connection } from "./connection.ts";
import {
  type BatchData,
  decode,
  decodeSeeds,
  encode,
  isJobData,
  type JobReply,
} from "./messages.ts";
import { PREFIX, RENEW_MILLISECONDS, Store, WORKER_SECONDS, type WorkerInfo } from "./store.ts";
import { Threads } from "./threads.ts";
import { versionOf } from "./version.ts";

/** After this long a job gives its other seeds back, so that slow ones are shared out. */
const JOB_MILLISECONDS = 1000;
/** After this many crashes a seed runs with no other beside it, so that the next is its own. */
const CRASHES_BEFORE_ISOLATION = 2;
/** What BullMQ says about a job that its caller removed, or that another worker took over. */
const REMOVED_JOB = /^(Missing key|Missing lock|Lock mismatch|could not renew lock)/;

export interface WorkerOptions {
  readonly address: Address;
  readonly module: string;
  readonly threads: number;
  /** Stops the worker, which first gives back the seeds that it has not finished. */
  readonly signal: AbortSignal;
  readonly log: (message: string) => void;
}

/** Works until the signal aborts or the server is lost. The process must then exit. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const version = await versionOf(options.module);
  const connection = new Connection(options.address);
  try {
    await connection.open();
    const threads = new Threads(options.module, version);
    await threads.start(options.threads);
    await new QueueWorker(options, connection, threads, version.hash).run();
  } finally {
    connection.close();
  }
}

/** A job that is being played. */
interface Play {
  readonly jobId: string;
  readonly batch: string;
  readonly seeds: readonly (number | string)[];
  readonly crashes: number;
  isCancelled: boolean;
  thread?: Thread;
}

type Outcome = Pick<JobReply, "results" | "error" | "milliseconds">;

const NOT_PLAYED: Outcome = { results: [], milliseconds: 0 };

class QueueWorker {
  readonly #options: WorkerOptions;
  readonly #connection: Connection;
  readonly #threads: Threads;
  readonly #store: Store;
  readonly #info: WorkerInfo;
  readonly #plays = new Set<Play>();
  /** Each batch's input is fetched once, and kept until the batch is over. */
  readonly #batches = new Map<string, Promise<BatchData | undefined>>();
  #isStopping = false;
  #failure: unknown;

  constructor(options: WorkerOptions, connection: Connection, threads: Threads, version: string) {
    this.#options = options;
    this.#connection = connection;
    this.#threads = threads;
    this.#store = new Store(connection, version);
    this.#info = { id: crypto.randomUUID(), version, threads: options.threads };
  }

  async run(): Promise<void> {
    const { address, threads, signal, log } = this.#options;
    const { version } = this.#info;
    const worker = new Worker(version, (job) => this.#handle(job), {
      connection: this.#connection.redis,
      prefix: PREFIX,
      concurrency: threads,
      lockDuration: WORKER_SECONDS * 1000,
      lockRenewTime: WORKER_SECONDS * 1000 / 5,
      stalledInterval: 1000,
      // `#handle` decides when to give up, since it can tell the caller which seed is at fault.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    worker.on("error", (error) => {
      if (!REMOVED_JOB.test(error.message)) log(this.#connection.describe(error).message);
    });
    worker.on("failed", (job, error) => log(`Refused job ${show(job?.id)}: ${error.message}`));
    await this.#connection.watch(worker.waitUntilReady());
    await this.#store.announceWorker(this.#info);
    log(`Ready for version ${version} at ${address.name}, with ${threads} thread(s)`);

    while (!signal.aborted && !this.#failure) {
      await sleep(RENEW_MILLISECONDS);
      await this.#store.announceWorker(this.#info);
      await this.#dropEndedBatches();
    }
    this.#isStopping = true;
    const closed = worker.close();
    this.#plays.forEach(cancel);
    await this.#connection.watch(closed);
    await this.#store.removeWorker(this.#info);
    if (this.#failure) throw this.#failure;
  }

  async #dropEndedBatches(): Promise<void> {
    for (const batch of [...this.#batches.keys()]) {
      if (await this.#store.hasBatch(batch)) continue;
      this.#batches.delete(batch);
      for (const play of this.#plays) if (play.batch === batch) cancel(play);
    }
  }

  async #handle({ id, data, stalledCounter }: Job<unknown>): Promise<void> {
    if (!isJobData(data)) throw new Error("it is not a job of a Basalt batch");
    if (data.version !== this.#info.version) {
      throw new Error(`it is for another version of the module, ${show(data.version)}`);
    }
    const { batch } = data;
    const jobId = id!;
    const crashes = data.crashes + stalledCounter;
    const seeds = decodeSeeds(data.seeds);
    const play: Play = { jobId, batch, seeds, crashes, isCancelled: this.#isStopping };
    this.#plays.add(play);
    const outcome = await this.#play(play).finally(() => this.#plays.delete(play));
    await this.#store.addReply(batch, encodeReply({ ...outcome, jobId, crashes }));
  }

  async #play(play: Play): Promise<Outcome> {
    const data = await this.#dataOf(play.batch);
    // The caller sends the seeds of a crashed job again, one to a job.
    if (!data || play.isCancelled || (play.crashes > 0 && play.seeds.length > 1)) return NOT_PLAYED;
    const isIsolated = play.crashes >= CRASHES_BEFORE_ISOLATION;
    try {
      return await this.#threads.use(isIsolated, async (thread) => {
        if (isIsolated && !await this.#store.markJob(play.batch, play.jobId)) {
          const error = new Error(`${play.crashes} workers died while they were playing it`);
          return { ...NOT_PLAYED, error };
        }
        return await this.#playSeeds(play, data, thread);
      });
    } catch (error) {
      // This worker cannot go on, but another may.
      this.#failure ??= error;
      this.#isStopping = true;
      return NOT_PLAYED;
    }
  }

  async #playSeeds(play: Play, { task, input }: BatchData, thread: Thread): Promise<Outcome> {
    const { module } = this.#options;
    const start = performance.now();
    const results: unknown[] = [];
    let error: Error | undefined;
    play.thread = thread;
    try {
      for (const seed of play.seeds) {
        if (play.isCancelled) break;
        results.push(await thread.play({ module, task, seed, input }));
        if (performance.now() - start > JOB_MILLISECONDS) break;
      }
    } catch (thrown) {
      if (!play.isCancelled) error = thrown as Error;
    }
    play.thread = undefined;
    return { results, error, milliseconds: performance.now() - start };
  }

  #dataOf(batch: string): Promise<BatchData | undefined> {
    if (!this.#batches.has(batch)) {
      const bytes = this.#store.readBatch(batch);
      this.#batches.set(batch, bytes.then((data) => data ? decode<BatchData>(data) : undefined));
    }
    return this.#batches.get(batch)!;
  }
}

function cancel(play: Play): void {
  play.isCancelled = true;
  play.thread?.stop();
}

/** A result that belongs to this process, such as shared memory, becomes its seed's error. */
function encodeReply(reply: JobReply): ReturnType<typeof encode> {
  try {
    return encode(reply);
  } catch (cause) {
    const error = new Error(`its result cannot be sent to another machine: ${messageOf(cause)}`);
    return encodeReply({ ...reply, results: reply.results.slice(0, -1), error });
  }
}
