/** Joins a server's parts, and runs its loop. */
import { mkdirSync } from "node:fs";
import { attempt } from "../errors/checks.ts";
import { ServerReasons } from "../net/protocol/reasons.ts";
import { AddressCounts } from "./address_limits.ts";
import { Admission } from "./admission.ts";
import { Outbox } from "./client_socket.ts";
import { Listener } from "./listener.ts";
import { quote } from "./log.ts";
import { formatMetrics, LoopTotals } from "./metrics.ts";
import type { ServerOptions } from "./options.ts";
import { Reporter } from "./reporter.ts";
import { DEFAULT_ROOM, Rooms } from "./rooms.ts";
import { type Settings, settingsOf } from "./settings.ts";
import { openStore, type Store } from "./store/mod.ts";

/** The longest time between two commits, when there is nothing to send. */
const COMMIT_MS = 1000;
/** The longest time between two frames, and so between two turns of the clients that are joining. */
const MAX_PERIOD_MS = 50;

/** A running server. */
export interface GameServer extends AsyncDisposable {
  /** Its WebSocket URL, such as `ws://127.0.0.1:8787/`. */
  readonly url: string;
  /** The port that it listens on. */
  readonly port: number;
  /**
   * Resolves when it has stopped.
   * It rejects if the store failed, which also stops the server, or if a room did not stop cleanly.
   */
  readonly finished: Promise<void>;
  /** Tells the clients, calls `onLeave` for every seat, saves and stops. It returns `finished`. */
  close(): Promise<void>;
}

/**
 * Starts a server, and resolves once it listens. Unlike `serveGame`, it reads no command line,
 * handles no signal and never exits the process.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { protocol } from "@basalt/core/net";
 * import { startServer } from "@basalt/core/server";
 * import { assertEquals } from "@std/assert";
 *
 * await using server = await startServer({
 *   protocol: protocol("Empty", {}),
 *   boot: () => Game.boot(),
 *   port: 0,
 * });
 * const response = await fetch(`http://127.0.0.1:${server.port}/healthz`);
 * assertEquals(await response.text(), "ok\n");
 * ```
 */
export async function startServer(options: ServerOptions): Promise<GameServer> {
  return await runServer(settingsOf(options));
}

export async function runServer(settings: Settings): Promise<GameServer> {
  const { dropUnreplayable, saveEvery, folder } = settings;
  if (settings.store !== undefined) {
    attempt(`keep a world in ${folder}`, () => mkdirSync(folder, { recursive: true }));
  }
  const store = await openStore(settings.store, { dropUnreplayable, saveSeconds: saveEvery });
  try {
    return await new Server(settings, store).start();
  } catch (error) {
    store.close();
    throw error;
  }
}

class Server {
  readonly #store: Store;
  readonly #reporter: Reporter;
  readonly #rooms: Rooms;
  readonly #admission: Admission;
  readonly #listener: Listener;
  readonly #hasSite: boolean;
  readonly #outbox = new Outbox();
  readonly #totals = new LoopTotals();
  readonly #stopping = new AbortController();
  readonly #finished = Promise.withResolvers<void>();
  /** The error that stopped the server, if one did. */
  #failure: { readonly error: unknown } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastFrameAt = 0;
  #lastCommitAt = 0;

  constructor(settings: Settings, store: Store) {
    const reporter = new Reporter(settings);
    const context = { settings, reporter, seatCounts: new AddressCounts() };
    const stopping = this.#stopping.signal;
    const outbox = this.#outbox;
    const rooms = new Rooms(context, store, { stopping, fail: (error) => this.#fail(error) });
    this.#store = store;
    this.#reporter = reporter;
    this.#rooms = rooms;
    this.#hasSite = settings.site !== undefined;
    this.#admission = new Admission(context, rooms, stopping);
    this.#listener = new Listener(settings, {
      outbox,
      reporter,
      onSocket: (socket, request) => this.#admission.receive(socket, request),
      metrics: () => {
        const connections = this.#admission.sockets.size;
        return formatMetrics({ connections, rooms, store, reporter, outbox, loop: this.#totals });
      },
    });
    // A host that never looks at `finished` learns of a failure from `close`.
    this.#finished.promise.catch(() => {});
  }

  async start(): Promise<GameServer> {
    try {
      await this.#rooms.startUp();
      const description = this.#rooms.describe(this.#rooms.running.get(DEFAULT_ROOM)!);
      const { url, port } = await this.#listener.listen();
      this.#reporter.log.write(`Serving ${description} at ${url}`);
      if (this.#hasSite) this.#reporter.log.write(`The page is at ${url.replace(/^ws/, "http")}`);
      this.#lastFrameAt = performance.now();
      this.#scheduleFrame();
      const close = (): Promise<void> => this.#close();
      return { url, port, finished: this.#finished.promise, close, [Symbol.asyncDispose]: close };
    } catch (error) {
      this.#fail(error);
      await this.#finished.promise;
      throw error;
    }
  }

  #scheduleFrame(): void {
    let period = MAX_PERIOD_MS;
    for (const { game } of this.#rooms.running.values()) {
      period = Math.min(period, game.world.clock.fixedDelta * 1000);
    }
    // The next multiple of the period, so that timer delays do not accumulate.
    const nextFrameAt = (Math.floor(this.#lastFrameAt / period) + 1) * period;
    const delay = Math.max(0, Math.ceil(nextFrameAt - performance.now()));
    this.#timer = setTimeout(() => this.#frame(), delay);
  }

  #frame(): void {
    const now = performance.now();
    const seconds = (now - this.#lastFrameAt) / 1000;
    this.#lastFrameAt = now;
    try {
      this.#rooms.frame(seconds);
      if (this.#stopping.signal.aborted) return;
      this.#totals.frames++;
      this.#totals.frameSeconds += (performance.now() - now) / 1000;
      if (this.#outbox.sockets.size > 0 || now - this.#lastCommitAt >= COMMIT_MS) this.#commit();
      this.#admission.joinLimits.advance(seconds);
      this.#reporter.log.advance(seconds);
      this.#scheduleFrame();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** No client hears of a frame until it is durable. */
  #commit(): void {
    this.#lastCommitAt = performance.now();
    this.#store.commit();
    this.#totals.commits++;
    this.#totals.commitSeconds += (performance.now() - this.#lastCommitAt) / 1000;
    this.#outbox.release();
  }

  #close(): Promise<void> {
    this.#beginStopping();
    return this.#finished.promise;
  }

  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#beginStopping();
    for (const socket of this.#admission.sockets) socket.abort(ServerReasons.stopped, true);
    this.#rooms.dropAll();
  }

  #beginStopping(): void {
    if (this.#stopping.signal.aborted) return;
    clearTimeout(this.#timer);
    this.#stopping.abort();
    // Later, so that a hook may call `close`: rooms can be put away only between frames.
    Promise.resolve().then(() => this.#stop()).then(this.#finished.resolve, this.#finished.reject);
  }

  async #stop(): Promise<void> {
    try {
      const threw = this.#rooms.putAllAway();
      this.#outbox.release();
      const unsaved = await this.#rooms.saveFailed(!this.#failure);
      if (threw.length + unsaved.length > 0) this.#failure ??= { error: stopError(threw, unsaved) };
      this.#store.close();
      this.#reporter.log.endWindow();
    } catch (error) {
      this.#fail(error);
    }
    await this.#listener.close();
    if (this.#failure) throw this.#failure.error;
  }
}

function stopError(threw: readonly string[], unsaved: readonly string[]): Error {
  const listOf = (names: readonly string[]): string => names.map(quote).join(", ");
  const sentences = ["The server did not stop cleanly"];
  if (threw.length > 0) {
    sentences.push(
      `Rooms that threw as it stopped, and end at their last commit: ${listOf(threw)}`,
    );
  }
  if (unsaved.length > 0) {
    sentences.push(`Rooms that keep a log, which the next version must replay: ${listOf(unsaved)}`);
  }
  return new Error(sentences.join(". "));
}
