import { checkOptions, messageOf, refuse, show } from "@basalt/core/support";
import { checkWholeBetween } from "../../chunk/checks.ts";
import type { Job, JobResult, OpenRequest, Reply, Request } from "./messages.ts";

/** The workers of a {@linkcode ChunkStreamer}. */
export interface ChunkWorkerOptions {
  /** How many to start, from 0 to 64. */
  readonly count: number;
  /** Makes a new `Worker`, whose module calls `serveChunks`. */
  readonly start: () => Worker;
}

const MAX_WORKERS = 64;
/** How long a worker may owe an answer before its work is given to others. */
const PATIENCE_SECONDS = 10;

/** One worker, as the main thread sees it. */
export class ChunkWorker {
  isReady = false;
  /** Counted by a timer, so that time in which the main thread was blocked does not count. */
  silentSeconds = 0;
  /** For each unanswered batch of jobs, in order. */
  readonly replyHandlers: ((results: readonly JobResult[]) => void)[] = [];

  constructor(readonly thread: Worker) {}

  get owesAnswer(): boolean {
    return !this.isReady || this.replyHandlers.length > 0;
  }

  get isLate(): boolean {
    return this.silentSeconds >= PATIENCE_SECONDS;
  }

  open(request: OpenRequest): void {
    this.thread.postMessage(request);
  }

  run(jobs: readonly Job[], onReply: (results: readonly JobResult[]) => void): void {
    const transfer = jobs.flatMap(({ updates }) => updates.map(({ chunks }) => chunks.buffer));
    this.thread.postMessage({ kind: "basalt.jobs", jobs } satisfies Request, transfer);
    this.replyHandlers.push(onReply);
  }
}

/** Starts and stops the workers. They all run the same module, so when one fails, all are stopped. */
export class WorkerPool {
  readonly count: number;
  /** It is empty before `start`, and after `stop` or a failure. */
  workers: readonly ChunkWorker[] = [];
  readonly #startWorker: () => Worker;
  #hasStarted = false;
  #hasWarnedOfSilence = false;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(action: string, options: ChunkWorkerOptions) {
    if (typeof options !== "object" || options === null) {
      refuse(action, "workers", "{ count, start }", options);
    }
    checkOptions(action, options, ["count", "start"]);
    const { count, start } = options;
    checkWholeBetween(action, "workers.count", count, 0, MAX_WORKERS);
    if (typeof start !== "function") {
      refuse(action, "workers.start", "a function that makes a Worker", start);
    }
    this.count = count;
    this.#startWorker = start;
  }

  /** Only the first call does anything. */
  start(): void {
    if (this.#hasStarted) return;
    this.#hasStarted = true;
    this.#timer = setInterval(() => this.#countSilence(), 1000);
    try {
      while (this.workers.length < this.count) this.workers = [...this.workers, this.#connect()];
    } catch (error) {
      this.#fail(`could not be started: ${messageOf(error)}`);
    }
  }

  stop(): void {
    clearInterval(this.#timer);
    for (const { thread } of this.workers) thread.terminate();
    this.workers = [];
  }

  #connect(): ChunkWorker {
    const thread = this.#startWorker();
    if (typeof thread?.terminate !== "function") {
      throw new TypeError(`workers.start must return a Worker, but returned ${show(thread)}`);
    }
    if (this.workers.some((other) => other.thread === thread)) {
      throw new TypeError("workers.start must return a new Worker each time");
    }
    const worker = new ChunkWorker(thread);
    thread.addEventListener("message", ({ data }) => this.#receive(worker, data));
    thread.addEventListener("error", (event) => {
      // Otherwise Deno ends the program.
      event.preventDefault();
      if (!this.workers.includes(worker)) return;
      this.#fail(`failed: ${event.message || "its module could not be loaded"}`);
    });
    return worker;
  }

  /** Any other message is the game's own. */
  #receive(worker: ChunkWorker, reply: Reply | undefined): void {
    if (!this.workers.includes(worker)) return;
    if (reply?.kind === "basalt.failed") return this.#fail(`failed: ${reply.cause}`);
    if (reply?.kind === "basalt.ready") worker.isReady = true;
    else if (reply?.kind === "basalt.done") worker.replyHandlers.shift()?.(reply.results);
    else return;
    worker.silentSeconds = 0;
  }

  #countSilence(): void {
    for (const worker of this.workers) {
      if (worker.owesAnswer) worker.silentSeconds++;
      if (!worker.isLate || this.#hasWarnedOfSilence) continue;
      this.#hasWarnedOfSilence = true;
      const hint = worker.isReady ? "" : " Check that its module calls serveChunks.";
      console.warn(
        `A chunk worker has not answered for ${PATIENCE_SECONDS} seconds, so chunks are meshed without it until it does.${hint}`,
      );
    }
  }

  #fail(cause: string): void {
    this.stop();
    console.warn(`Chunks are now meshed on the main thread, because a chunk worker ${cause}`);
  }
}
