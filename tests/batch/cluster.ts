/** A real Redis or Valkey server on loopback, with worker processes. The benchmark uses it too. */
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const FIND_SERVER = "command -v valkey-server || command -v redis-server";
const SERVER_PATH = spawnSync("sh", ["-c", FIND_SERVER], { encoding: "utf8" }).stdout?.trim() ?? "";

export const REDIS = { name: "valkey-server or redis-server", isMet: SERVER_PATH !== "" };
export const PASSWORD = "open/sesame";

export async function until(what: string, isMet: () => unknown): Promise<void> {
  const deadline = performance.now() + 120_000;
  while (!await isMet()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await sleep(20);
  }
}

/** A port that was free a moment ago. */
export function closedPort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

export function urlAt(port: number, password = PASSWORD): string {
  return `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`;
}

export class Child {
  output = "";
  hasEnded = false;
  readonly exitCode: Promise<number>;
  readonly #process: Deno.ChildProcess;

  constructor(program: string, args: string[]) {
    const { BASALT_REDIS_URL: _, ...env } = Deno.env.toObject();
    this.#process = new Deno.Command(program, {
      args,
      cwd: ROOT,
      clearEnv: true,
      env: { ...env, NO_COLOR: "1" },
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const { status, stdout, stderr } = this.#process;
    this.exitCode = Promise.all([status, this.#read(stdout), this.#read(stderr)])
      .then(([{ code }]) => code)
      .finally(() => this.hasEnded = true);
  }

  async #read(stream: ReadableStream<Uint8Array>): Promise<void> {
    for await (const bytes of stream) this.output += new TextDecoder().decode(bytes);
  }

  get pid(): number {
    return this.#process.pid;
  }

  /** Whether it printed `text` before it ended. */
  async prints(text: string): Promise<boolean> {
    await until(`"${text}"`, () => this.hasEnded || this.output.includes(text));
    return this.output.includes(text);
  }

  kill(signal: "SIGKILL" | "SIGTERM" | "SIGINT" = "SIGKILL"): Promise<number> {
    try {
      this.#process.kill(signal);
    } catch {
      // It has already ended.
    }
    return this.exitCode;
  }
}

export function runScript(...args: string[]): Child {
  return new Child(Deno.execPath(), ["run", "-A", "--quiet", "--config", "deno.json", ...args]);
}

export function runWorkerCommand(...args: string[]): Child {
  return runScript("@basalt/core/batch/bullmq", ...args);
}

export class Cluster implements AsyncDisposable {
  readonly port: number = closedPort();
  readonly url: string = urlAt(this.port);
  readonly server: Child = new Child(SERVER_PATH, [
    ...["--bind", "127.0.0.1", "--port", String(this.port), "--requirepass", PASSWORD],
    ...["--save", "", "--appendonly", "no"],
  ]);
  readonly #workers: Child[] = [];

  static async start(): Promise<Cluster> {
    if (!REDIS.isMet) throw new Error(`Install ${REDIS.name}`);
    const cluster = new Cluster();
    if (await cluster.server.prints("Ready to accept connections")) return cluster;
    if (cluster.server.output.includes("already in use")) return Cluster.start();
    throw new Error(cluster.server.output);
  }

  async startWorker(module: string | URL, threads = 1): Promise<Child> {
    const worker = runWorkerCommand("--url", this.url, `--workers=${threads}`, String(module));
    this.#workers.push(worker);
    if (!await worker.prints("Ready")) throw new Error(worker.output);
    return worker;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#workers, this.server].map((child) => child.kill()));
  }
}
