/** A worker's threads. Seeds never run on the main thread, which must stay free to renew locks. */
import { messageOf } from "../../errors/checks.ts";
import { startThread, type Thread } from "../executor.ts";
import type { ModuleVersion } from "./version.ts";

export class Threads {
  readonly #module: string;
  readonly #version: ModuleVersion;
  readonly #idle: Thread[] = [];
  readonly #uses = new Set<Promise<unknown>>();
  #lastExclusiveUse: Promise<unknown> | undefined;

  constructor(module: string, version: ModuleVersion) {
    this.#module = module;
    this.#version = version;
  }

  /** Loads the module now, so that later edits on disk do not reach the threads. */
  async start(count: number): Promise<void> {
    this.#idle.push(...await Promise.all(Array.from({ length: count }, () => this.#load())));
  }

  /** Lends a thread to `work`. While an exclusive use runs, no other does. */
  use<T>(isExclusive: boolean, work: (thread: Thread) => Promise<T>): Promise<T> {
    const earlier = isExclusive ? [...this.#uses] : [this.#lastExclusiveUse];
    const use = Promise.allSettled(earlier).then(() => this.#lend(work))
      .finally(() => this.#uses.delete(use));
    this.#uses.add(use);
    if (isExclusive) this.#lastExclusiveUse = use;
    return use;
  }

  async #lend<T>(work: (thread: Thread) => Promise<T>): Promise<T> {
    let thread = this.#idle.pop();
    if (!thread?.isRunning) thread = await this.#load();
    try {
      return await work(thread);
    } finally {
      this.#idle.push(thread);
    }
  }

  async #load(): Promise<Thread> {
    const thread = startThread();
    try {
      await thread.play({ module: this.#module, task: "load", seed: 0, input: undefined });
      if (this.#version.isCurrent()) return thread;
      throw new Error("its files have changed since this worker started. Start the worker again");
    } catch (cause) {
      thread.stop();
      throw new Error(`Cannot load the module: ${messageOf(cause)}`, { cause });
    }
  }
}
