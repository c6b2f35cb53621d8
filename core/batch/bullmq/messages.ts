/** What callers and workers send each other. None of it names code or a path. */
import { Buffer } from "node:buffer";
import { Deserializer, Serializer } from "node:v8";
import * as v from "valibot";
import type { Task } from "../play_seed.ts";

const JOB_DATA = v.object({
  version: v.string(),
  batch: v.pipe(v.string(), v.uuid()),
  /** A list of seeds, encoded and then in base 64, because JSON would change -0 and NaN. */
  seeds: v.string(),
  /** How many workers died with these seeds in earlier jobs. */
  crashes: v.number(),
});

/** A BullMQ job's data: a few consecutive seeds of a batch. */
export type JobData = v.InferOutput<typeof JOB_DATA>;

export function isJobData(data: unknown): data is JobData {
  return v.is(JOB_DATA, data);
}

/** What the seeds of a batch share. It is stored once. */
export interface BatchData {
  readonly task: Task;
  readonly input: unknown;
}

/** A worker's answer to a job. */
export interface JobReply {
  readonly jobId: string;
  /** Those of the job's first seeds. The caller sends the other seeds again. */
  readonly results: readonly unknown[];
  /** What the seed after those threw. */
  readonly error?: Error;
  readonly milliseconds: number;
  readonly crashes: number;
}

/** V8's own format, as in `structuredClone`. `v8.serialize` would unshare typed arrays' buffers. */
export function encode(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function decode<T>(bytes: Buffer): T {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

export function encodeSeeds(seeds: readonly (number | string)[]): string {
  return encode(seeds).toString("base64");
}

export function decodeSeeds(text: string): (number | string)[] {
  return decode(Buffer.from(text, "base64"));
}
