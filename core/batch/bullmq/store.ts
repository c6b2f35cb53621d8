/**
 * The keys on the server. Each version of a module has one BullMQ queue, so a worker is only offered
 * jobs that it can run. Keys expire unless a live process renews them, so a killed one leaves nothing.
 */
import type { Buffer } from "node:buffer";
import type { Connection } from "./connection.ts";

export const PREFIX = "basalt";
/** A batch is abandoned when its caller has been silent for this long. */
export const BATCH_SECONDS = 60;
/** A worker is taken for dead, and its jobs are run again, when it has been silent for this long. */
export const WORKER_SECONDS = 10;
/** How often callers and workers renew their keys. */
export const RENEW_MILLISECONDS = 500;

const WORKERS = `${PREFIX}:workers`;
/** BullMQ's own, apart from "stalled-check", whose short expiry is its timer and must stay. */
const QUEUE_KEYS = ["wait", "active", "meta", "id", "events", "marker", "stalled"];

/** A running worker, as it describes itself to callers. */
export interface WorkerInfo {
  readonly id: string;
  readonly version: string;
  readonly threads: number;
}

// Scores are deadlines by the server's clock, since the machines' clocks may differ.
const ANNOUNCE_WORKER = `
  local now = redis.call("TIME")[1]
  redis.call("ZREMRANGEBYSCORE", KEYS[1], 0, now - 1)
  redis.call("ZADD", KEYS[1], now + ARGV[2], ARGV[1])
  redis.call("EXPIRE", KEYS[1], ARGV[2])`;

const LIST_WORKERS = `return redis.call("ZRANGEBYSCORE", KEYS[1], redis.call("TIME")[1], "+inf")`;

const RENEW_KEYS = `for _, key in ipairs(KEYS) do redis.call("EXPIRE", key, ARGV[1]) end`;

// A worker adds its reply before its job is removed, so with no reply waiting a missing job is lost.
const HAS_LOST_JOB = `
  if redis.call("EXISTS", KEYS[1]) == 1 then return 0 end
  for index = 2, #KEYS do
    if redis.call("EXISTS", KEYS[index]) == 0 then return 1 end
  end
  return 0`;

const ADD_REPLY = `
  if redis.call("EXISTS", KEYS[1]) == 0 then return end
  redis.call("RPUSH", KEYS[2], ARGV[1])
  redis.call("EXPIRE", KEYS[2], ARGV[2])`;

const MARK_JOB = `
  if redis.call("EXISTS", KEYS[1]) == 0 then return 1 end
  return redis.call("HSETNX", KEYS[1], ARGV[1], 1)`;

const DELETE_IDLE_QUEUE = `
  if redis.call("EXISTS", KEYS[1], KEYS[2]) == 0 then redis.call("DEL", unpack(KEYS)) end`;

const batchKey = (batch: string): string => `${PREFIX}:batch:${batch}`;
const repliesKey = (batch: string): string => `${batchKey(batch)}:replies`;

/** Reads and writes the keys for one version of a module. */
export class Store {
  readonly #connection: Connection;
  readonly #version: string;
  readonly #queueKeys: readonly string[];

  constructor(connection: Connection, version: string) {
    this.#connection = connection;
    this.#version = version;
    this.#queueKeys = QUEUE_KEYS.map((name) => this.#keyInQueue(name));
  }

  async announceWorker(worker: WorkerInfo): Promise<void> {
    await this.#run(ANNOUNCE_WORKER, [WORKERS], JSON.stringify(worker), WORKER_SECONDS);
    await this.#renew(this.#queueKeys);
  }

  async removeWorker(worker: WorkerInfo): Promise<void> {
    await this.#connection.watch(this.#connection.redis.zrem(WORKERS, JSON.stringify(worker)));
    await this.deleteQueueIfIdle();
  }

  /** The live workers of every version. */
  async workers(): Promise<WorkerInfo[]> {
    const entries = await this.#run(LIST_WORKERS, [WORKERS]) as string[];
    return entries.map((entry) => JSON.parse(entry));
  }

  async createBatch(batch: string, data: Buffer): Promise<void> {
    const script =
      `redis.call("HSET", KEYS[1], "data", ARGV[1]) redis.call("EXPIRE", KEYS[1], ARGV[2])`;
    await this.#run(script, [batchKey(batch)], data, BATCH_SECONDS);
  }

  /** Gives null once the batch is over. */
  readBatch(batch: string): Promise<Buffer | null> {
    return this.#connection.watch(this.#connection.redis.hgetBuffer(batchKey(batch), "data"));
  }

  async hasBatch(batch: string): Promise<boolean> {
    return await this.#connection.watch(this.#connection.redis.exists(batchKey(batch))) === 1;
  }

  async renewBatch(batch: string, jobIds: readonly string[]): Promise<void> {
    const jobs = jobIds.map((id) => this.#keyInQueue(id));
    await this.#renew([batchKey(batch), repliesKey(batch), ...this.#queueKeys, ...jobs]);
  }

  async deleteBatch(batch: string): Promise<void> {
    await this.#connection.watch(this.#connection.redis.del(batchKey(batch), repliesKey(batch)));
  }

  async hasLostJob(batch: string, jobIds: readonly string[]): Promise<boolean> {
    const jobs = jobIds.map((id) => this.#keyInQueue(id));
    return await this.#run(HAS_LOST_JOB, [repliesKey(batch), ...jobs]) === 1;
  }

  /** Notes that a job has been started. Gives false if that was noted before. */
  async markJob(batch: string, jobId: string): Promise<boolean> {
    return await this.#run(MARK_JOB, [batchKey(batch)], `started:${jobId}`) === 1;
  }

  /** BullMQ removes no job that a worker has locked, even if the worker is dead. */
  async unlockJob(jobId: string): Promise<void> {
    await this.#connection.watch(this.#connection.redis.del(this.#keyInQueue(`${jobId}:lock`)));
  }

  async addReply(batch: string, reply: Buffer): Promise<void> {
    await this.#run(ADD_REPLY, [batchKey(batch), repliesKey(batch)], reply, BATCH_SECONDS);
  }

  /** Takes the waiting replies, or waits a moment for one. */
  async takeReplies(batch: string): Promise<Buffer[]> {
    const { redis } = this.#connection;
    const [first, others] = await this.#connection.watch(Promise.all([
      redis.blpopBuffer(repliesKey(batch), 0.1),
      redis.lpopBuffer(repliesKey(batch), 100),
    ]));
    return [...first?.slice(1) ?? [], ...others ?? []];
  }

  /** Deletes BullMQ's own records if there is no job. It makes them again when it needs them. */
  async deleteQueueIfIdle(): Promise<void> {
    await this.#run(DELETE_IDLE_QUEUE, [...this.#queueKeys, this.#keyInQueue("stalled-check")]);
  }

  #keyInQueue(name: string): string {
    return `${PREFIX}:${this.#version}:${name}`;
  }

  #renew(keys: readonly string[]): Promise<unknown> {
    return this.#run(RENEW_KEYS, keys, BATCH_SECONDS);
  }

  #run(
    script: string,
    keys: readonly string[],
    ...values: (string | number | Buffer)[]
  ): Promise<unknown> {
    const { redis } = this.#connection;
    return this.#connection.watch(redis.eval(script, keys.length, ...keys, ...values));
  }
}
