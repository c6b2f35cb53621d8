import { checkNonNegative, checkOptions, checkWhole } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { GameRandom } from "../../math/game_random.ts";
import type { Transport } from "./transport.ts";

/** Options for {@linkcode LocalNetwork}. */
export interface LocalNetworkOptions {
  /** The one-way delay of a message, in seconds. By default 0. */
  readonly latency?: number;
  /** The maximum random extra delay, in seconds. Messages stay in order. By default 0. */
  readonly jitter?: number;
  /** Seeds the jitter. By default 0. */
  readonly seed?: number | string;
}

/** The tolerance for rounding error in a sum of deltas. */
const ROUNDING = 1e-9;

/**
 * One end of a connection. Its inbox holds messages in flight. An entry with no `data` is a close.
 */
class Endpoint implements Transport {
  onmessage: Transport["onmessage"] = null;
  onclose: Transport["onclose"] = null;
  readonly inbox: { readonly due: number; readonly data?: Uint8Array }[] = [];
  other!: Endpoint;
  isClosed = false;

  constructor(readonly nextDue: () => number) {}

  send(data: Uint8Array): void {
    if (!this.isClosed) this.other.inbox.push({ due: this.nextDue(), data: data.slice() });
  }

  close(): void {
    if (!this.isClosed) this.other.inbox.push({ due: this.nextDue() });
    this.isClosed = true;
  }

  deliver(now: number): void {
    while (!this.isClosed && this.inbox[0]?.due <= now + ROUNDING) {
      const { data } = this.inbox.shift()!;
      if (data) this.onmessage?.(new MessageEvent("message", { data }));
      else this.break();
    }
  }

  break(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.onclose?.(new Event("close") as never);
  }
}

/** Connects games in one process. It has its own clock, so a test behaves the same on every run. */
export class LocalNetwork {
  readonly #latency: number;
  readonly #jitter: number;
  readonly #random: GameRandom;
  readonly #ends = new Set<Endpoint>();
  #now = 0;

  /** Creates a network with no connections. */
  constructor(options: LocalNetworkOptions = {}) {
    const action = "make a network";
    checkOptions(action, options, ["latency", "jitter", "seed"]);
    const { latency = 0, jitter = 0, seed = 0 } = options;
    checkNonNegative(action, "latency", latency);
    checkNonNegative(action, "jitter", jitter);
    this.#latency = latency;
    this.#jitter = jitter;
    this.#random = new GameRandom(seed);
  }

  /** Creates a connection, passes one end to a server, and returns the other end. */
  connect(server: { accept(transport: Transport): void }): Transport {
    const nextDue = (): number => this.#now + this.#latency + this.#jitter * this.#random.next();
    const clientEnd = new Endpoint(nextDue);
    const serverEnd = new Endpoint(nextDue);
    [clientEnd.other, serverEnd.other] = [serverEnd, clientEnd];
    this.#ends.add(clientEnd).add(serverEnd);
    server.accept(serverEnd);
    return clientEnd;
  }

  /** Breaks a connection immediately, like a network failure. Messages in flight are lost. */
  cut(transport: Transport): void {
    if (!(transport instanceof Endpoint)) {
      throw new TypeError("Cannot cut a connection: pass what connect gave");
    }
    transport.break();
    transport.other.break();
  }

  /** Advances the network's clock, and delivers the messages that are due. */
  advance(seconds: number): void {
    checkNonNegative("advance a network", "seconds", seconds);
    this.#now += seconds;
    for (const end of this.#ends) {
      end.deliver(this.#now);
      if (end.isClosed) this.#ends.delete(end);
    }
  }

  /** Steps each game and then advances by one fixed delta. It does that `count` times. */
  step(games: readonly Game[], count = 1): void {
    checkWhole("step a network", "count", count);
    checkWhole("step a network", "the number of games", games?.length, 1);
    for (let done = 0; done < count; done++) {
      for (const game of games) game.step();
      this.advance(games[0].world.clock.fixedDelta);
    }
  }
}
