/** Counts what each address uses, and makes joins wait their turn. */
import { ServerReasons } from "../net/protocol/reasons.ts";
import { RateLimit } from "../net/server/rate_limit.ts";
import type { Address } from "./addresses.ts";
import type { Settings } from "./settings.ts";

const DEFAULTS = {
  maxConnectionsPerAddress: 32,
  maxSeatsPerAddress: 16,
  maxJoinRatePerAddress: 1,
  maxNewRoomsPerAddress: 10,
};
/** Less than the 15 s after which a client gives up on a silent server. */
const MAX_WAIT_SECONDS = 10;
const HOUR = 3600;
/** Past this many, the oldest allowances are forgotten. */
const MAX_REMEMBERED_ADDRESSES = 100_000;

export function limitFor(address: Address, settings: Settings, key: keyof typeof DEFAULTS): number {
  return settings.limits[key] ?? (address.isLoopback ? Infinity : DEFAULTS[key]);
}

/** How many of something each address has. */
export class AddressCounts {
  readonly #counts = new Map<string, number>();

  of({ group }: Address): number {
    return this.#counts.get(group) ?? 0;
  }

  add(address: Address, change: number): void {
    const count = this.of(address) + change;
    if (count === 0) this.#counts.delete(address.group);
    else this.#counts.set(address.group, count);
  }
}

/** A token bucket for each address. It keeps only the time at which each will be full again. */
class AddressAllowances {
  /** In the order of their last use. */
  readonly #fullAt = new Map<string, number>();

  tryTake({ group }: Address, now: number, rate: number, burst: number): boolean {
    if (rate === Infinity) return true;
    const debt = Math.max(0, (this.#fullAt.get(group) ?? 0) - now);
    if (debt * rate > burst - 1 + 1e-6) return false;
    this.#fullAt.delete(group);
    for (const [oldest, fullAt] of this.#fullAt) {
      if (fullAt > now && this.#fullAt.size < MAX_REMEMBERED_ADDRESSES) break;
      this.#fullAt.delete(oldest);
    }
    this.#fullAt.set(group, now + debt + 1 / rate);
    return true;
  }
}

interface Applicant {
  readonly address: Address;
  readonly isOpen: boolean;
}

interface WaitingJoin {
  readonly since: number;
  readonly resolve: (refusal: string | undefined) => void;
}

/**
 * A join over a rate limit waits instead of being refused. If it were refused, whoever retried
 * fastest would get every turn. In a queue each connection has one place.
 */
export class JoinLimits {
  readonly #settings: Settings;
  readonly #total: RateLimit;
  readonly #joins = new AddressAllowances();
  readonly #newRooms = new AddressAllowances();
  readonly #queue = new Map<Applicant, WaitingJoin>();
  #now = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#total = new RateLimit(settings.limits.maxJoinRate, settings.players);
  }

  /** Resolves with nothing when it is the applicant's turn, or with a reason to refuse it. */
  waitForTurn(applicant: Applicant): Promise<string | undefined> {
    return new Promise((resolve) => this.#queue.set(applicant, { since: this.#now, resolve }));
  }

  tryAddRoom(address: Address): boolean {
    const count = limitFor(address, this.#settings, "maxNewRoomsPerAddress");
    return this.#newRooms.tryTake(address, this.#now, count / HOUR, count);
  }

  advance(seconds: number): void {
    this.#now += seconds;
    this.#total.refill(seconds);
    for (const [applicant, { since, resolve }] of this.#queue) {
      const refusal = applicant.isOpen ? this.#tryJoin(applicant) : ServerReasons.connectionLost;
      if (refusal && applicant.isOpen && this.#now - since < MAX_WAIT_SECONDS) continue;
      this.#queue.delete(applicant);
      resolve(refusal);
    }
  }

  #tryJoin({ address }: Applicant): string | undefined {
    if (!this.#total.tryTake()) return ServerReasons.busy;
    const rate = limitFor(address, this.#settings, "maxJoinRatePerAddress");
    const burst = this.#settings.limits.maxSeatsPerAddress ?? DEFAULTS.maxSeatsPerAddress;
    if (this.#joins.tryTake(address, this.#now, rate, burst)) return undefined;
    // Gives back the token that was not used.
    this.#total.refill(1 / this.#total.rate);
    return ServerReasons.joiningTooOften;
  }
}
