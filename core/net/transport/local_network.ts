import { checkNonNegative, checkOptions, checkWhole } from "../../errors/checks.ts";
import type { Game } from "../../game/game.ts";
import { GameRandom } from "../../math/game_random.ts";
import type { Transport } from "./transport.ts";

/** Options for {@linkcode LocalNetwork}. */
export interface LocalNetworkOptions {
  /** The seconds that a message takes, one way. By default 0. */
  readonly latency?: number;
  /** The most seconds that it may take on top, at random. It overtakes no other. By default 0. */
  readonly jitter?: number;
  /** Seeds the jitter. By default 0. */
  readonly seed?: number | string;
}

/** A sum of deltas falls a hair short of its exact value. */
const ROUNDING = 1e-9;

/** One end. Its inbox holds what is on the way to it, with no `data` for the close. */
class End implements Transport {
  onmessage: Transport["onmessage"] = null;
  onclose: Transport["onclose"] = null;
  readonly inbox: { readonly due: number; readonly data?: Uint8Array }[] = [];
  other!: End;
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

/** Connections within one process, on a clock of their own, so that a test runs the same each time. */
export class LocalNetwork {
  readonly #latency: number;
  readonly #jitter: number;
  readonly #random: GameRandom;
  readonly #ends = new Set<End>();
  #now = 0;

  /** Makes one with no connections. */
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

  /** Hands one end of a new connection to a server, and gives the other. */
  connect(server: { accept(transport: Transport): void }): Transport {
    const nextDue = (): number => this.#now + this.#latency + this.#jitter * this.#random.next();
    const near = new End(nextDue);
    const far = new End(nextDue);
    [near.other, far.other] = [far, near];
    this.#ends.add(near).add(far);
    server.accept(far);
    return near;
  }

  /** Breaks a connection at once, as a lost signal does. What was on its way is lost. */
  cut(transport: Transport): void {
    if (!(transport instanceof End)) {
      throw new TypeError("Cannot cut a connection: pass what connect gave");
    }
    transport.break();
    transport.other.break();
  }

  /** Lets some seconds pass, and delivers what is due. */
  advance(seconds: number): void {
    checkNonNegative("advance a network", "seconds", seconds);
    this.#now += seconds;
    for (const end of this.#ends) {
      end.deliver(this.#now);
      if (end.isClosed) this.#ends.delete(end);
    }
  }

  /** Steps each of some games and then advances by their fixed delta, `count` times over. */
  step(games: readonly Game[], count = 1): void {
    checkWhole("step a network", "count", count);
    checkWhole("step a network", "the number of games", games?.length, 1);
    for (let done = 0; done < count; done++) {
      for (const game of games) game.step();
      this.advance(games[0].world.clock.fixedDelta);
    }
  }
}
