import { Redis } from "ioredis";
import { messageOf } from "../../errors/checks.ts";
import type { Address } from "./address.ts";

const PINGS_PER_SECOND = 2;
const SILENCE_SECONDS = 5;

/** A connection to the server that fails promptly, and for good, instead of reconnecting. */
export class Connection {
  readonly redis: Redis;
  readonly #address: Address;
  /** Pings have their own socket, so that they never wait behind a large value. */
  readonly #pinger: Redis;
  readonly #timer: ReturnType<typeof setInterval>;
  /** The `reject` of each call of `watch` that is in progress. */
  readonly #watchers = new Set<(error: Error) => void>();
  #error: Error | undefined;
  #hasConnected = false;
  /** Counted rather than timed, so that a blocked thread here is not blamed on the server. */
  #unansweredPings = 0;

  constructor(address: Address) {
    this.#address = address;
    this.redis = this.#makeClient();
    this.#pinger = this.#makeClient();
    this.#timer = setInterval(() => this.#ping(), 1000 / PINGS_PER_SECOND);
  }

  async open(): Promise<void> {
    await this.watch(Promise.all([this.redis.connect(), this.#pinger.connect()]));
    this.#hasConnected = true;
  }

  /** Waits for work on the server. If either fails, it rejects with an error that is safe to print. */
  watch<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#error) reject(this.#error);
      this.#watchers.add(reject);
      work.then(resolve, (cause) => reject(this.#error ?? this.describe(cause)))
        .finally(() => this.#watchers.delete(reject));
    });
  }

  /** The result has no `cause`, because the client's errors hold the arguments of a login. */
  describe(cause: unknown): Error {
    const { name, password } = this.#address;
    const message = messageOf(cause) || String((cause as { code?: string }).code);
    const reason = /^(WRONGPASS|NOAUTH)/.test(message)
      ? "the user name or password is wrong or missing"
      : password === ""
      ? message
      : message.replaceAll(password, "***");
    const action = this.#hasConnected ? "use" : "connect to";
    return new Error(`Cannot ${action} the Redis server at ${name}: ${reason}`);
  }

  close(): void {
    this.#fail("the connection was closed");
  }

  #makeClient(): Redis {
    const { host, port, username, password, db, usesTls } = this.#address;
    const client = new Redis({
      host,
      port,
      username,
      password,
      db,
      tls: usesTls ? { servername: host } : undefined,
      lazyConnect: true,
      retryStrategy: null,
      maxRetriesPerRequest: null,
      disconnectTimeout: 0,
    });
    client.on("error", (error) => this.#fail(error));
    client.on("end", () => this.#fail("the connection was lost"));
    return client;
  }

  #ping(): void {
    if (++this.#unansweredPings > SILENCE_SECONDS * PINGS_PER_SECOND) {
      this.#fail(`it has not answered for ${SILENCE_SECONDS} seconds`);
    } else if (this.#hasConnected) {
      this.#pinger.ping().then(() => this.#unansweredPings = 0, (error) => this.#fail(error));
    }
  }

  #fail(cause: unknown): void {
    if (this.#error) return;
    this.#error = this.describe(cause);
    clearInterval(this.#timer);
    for (const client of [this.redis, this.#pinger]) {
      if (client.status !== "end") client.disconnect();
    }
    for (const reject of this.#watchers) reject(this.#error);
  }
}
