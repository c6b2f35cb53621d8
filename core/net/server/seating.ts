import { messageOf } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import type { Game } from "../../game/game.ts";
import { ServerReasons } from "../protocol/reasons.ts";
import type { Connection } from "./connection.ts";
import type { Guest, Settings } from "./options.ts";
import { RateLimit } from "./rate_limit.ts";
import { SeatedClient } from "./seated_client.ts";

/** A guest can rejoin this often regardless of the join limit, so others cannot lock it out. */
const EXEMPT_REJOIN_SECONDS = 10;

/** A valid `HELLO`, with the options of `accept` applied. */
export interface JoinRequest {
  readonly connection: Connection;
  readonly playerId: string | undefined;
  readonly name: string;
  readonly token: string;
  readonly admit: ((isNewSeat: boolean) => string | undefined) | undefined;
  /** An estimate of the client's current tick. */
  tick: number;
}

/**
 * Gives seats to connections, frees them, and tells the host of both.
 *
 * Joins are limited, because each costs a copy of the world and resets the message rate limit. Those
 * over the limit wait in order of arrival. If they were refused instead, the clients that retry
 * fastest would take every join.
 */
export class Seating {
  /** The clients by seat, in the order that they joined. */
  readonly clients = new Map<number, SeatedClient>();
  /** Clients that left before a step had processed their join, with the reason. */
  readonly #leaving = new Map<SeatedClient, string>();
  readonly #waiting = new Map<Connection, JoinRequest>();
  readonly #joinLimit: RateLimit;
  /** Errors from callbacks, deferred because a throw in a transport's callback ends the process. */
  readonly #deferredErrors: unknown[] = [];
  isClosed = false;

  constructor(readonly game: Game, readonly settings: Settings) {
    this.#joinLimit = new RateLimit(settings.maxJoinRate, settings.maxClients);
  }

  request(request: JoinRequest): void {
    const { connection } = request;
    const returning = this.#seatOf(request);
    if (returning && returning.secondsSinceHello >= EXEMPT_REJOIN_SECONDS) {
      this.#seat(request);
    } else if (!returning && this.#isFull()) {
      connection.end(ServerReasons.full, false);
    } else if (this.#waiting.size === 0 && this.#joinLimit.hasToken) {
      if (this.#seat(request)) this.#joinLimit.tryTake();
    } else if (this.#waiting.size < this.settings.maxClients) {
      this.#waiting.set(connection, request);
    } else connection.end(ServerReasons.busy, true);
  }

  /** The client that is playing on a connection, unless another connection has taken it over. */
  clientOn(connection: Connection): SeatedClient | undefined {
    const client = connection.client && this.clients.get(connection.client.seat);
    return client?.connection === connection ? client : undefined;
  }

  /** Call it when a connection without a seat ends. */
  cancel(connection: Connection): void {
    this.#waiting.delete(connection);
  }

  /** Call it after each frame, with the frame's wall seconds. */
  advance(seconds: number): void {
    for (const [client, reason] of [...this.#leaving]) this.free(client, reason);
    for (const client of this.clients.values()) {
      client.idleSeconds += seconds;
      client.secondsSinceHello += seconds;
      if (!client.connection && client.idleSeconds > this.settings.rejoinTime) {
        this.free(client, client.reason);
      }
    }
    this.#joinLimit.refill(seconds);
    for (const request of this.#waiting.values()) {
      request.tick += seconds / this.game.world.clock.fixedDelta;
      if (!this.#joinLimit.hasToken) continue;
      this.#waiting.delete(request.connection);
      if (this.#seat(request)) this.#joinLimit.tryTake();
    }
  }

  kick(seat: number, reason: string): void {
    const client = this.clients.get(seat);
    if (client?.connection) client.connection.end(reason, false);
    else if (client) this.free(client, reason);
  }

  /** Runs a host callback for a guest, and kicks the guest if it throws. */
  notify(client: SeatedClient, callback: ((guest: Guest) => void) | undefined): void {
    client.joinedAt = this.game.world.tick;
    try {
      callback?.call(this.settings, client);
    } catch (error) {
      this.kick(client.seat, messageOf(error));
    }
  }

  free(client: SeatedClient, reason: string): void {
    this.clients.delete(client.seat);
    this.#leaving.delete(client);
    if (this.game.disposed) return;
    // Wait for a step: within one step, rules cannot tell whether the join or the leave came first.
    if (client.joinedAt === this.game.world.tick && !this.isClosed) {
      return void this.#leaving.set(client, reason);
    }
    this.deferError(() => this.settings.onLeave?.(client, reason));
  }

  freeAll(): void {
    for (const client of this.#occupants()) this.free(client, client.reason);
  }

  /** Runs a host callback, and keeps its error for `throwDeferredErrors`. */
  deferError(callback: () => void): void {
    try {
      callback();
    } catch (error) {
      this.#deferredErrors.push(error);
    }
  }

  throwDeferredErrors(): void {
    if (this.#deferredErrors.length === 0) return;
    runAll(
      this.#deferredErrors.splice(0).map((error) => () => {
        throw error;
      }),
    );
  }

  /** A token counts only between anonymous clients, so it never changes a seat's player. */
  #seatOf({ playerId, token }: JoinRequest): SeatedClient | undefined {
    return [...this.clients.values()].find((client) =>
      playerId === undefined
        ? client.isAnonymous && client.token === token
        : client.playerId === playerId
    );
  }

  /** Seats the client or refuses it. Returns whether it got a seat. */
  #seat(request: JoinRequest): boolean {
    const { connection, name } = request;
    const refusal = this.#refusalOf(request);
    if (refusal !== undefined) {
      const mayRetry = refusal === ServerReasons.busy || refusal === ServerReasons.joiningTooOften;
      connection.end(refusal, mayRetry);
    }
    if (connection.hasEnded) return false;
    const returning = this.#seatOf(request);
    const client = returning ?? this.#newSeat(request);
    const previous = client.connection;
    client.attach(connection, Math.round(request.tick), this.game.world.clock.fixedDelta);
    previous?.end(ServerReasons.joinedElsewhere, false);
    if (!returning) this.notify(client, this.settings.onJoin);
    else if (this.settings.onRename && name !== "" && name !== client.name) {
      client.name = name;
      this.notify(client, this.settings.onRename);
    }
    return true;
  }

  #refusalOf(request: JoinRequest): string | undefined {
    const isNewSeat = this.#seatOf(request) === undefined;
    if (isNewSeat && this.#isFull()) return ServerReasons.full;
    // The game must hear that a player left before it hears that the player joined again.
    const isLeaving = [...this.#leaving.keys()].some(({ playerId }) =>
      playerId === request.playerId
    );
    if (isLeaving) return ServerReasons.busy;
    try {
      const refusal: unknown = request.admit?.(isNewSeat);
      if (refusal === undefined || typeof refusal === "string") return refusal;
      this.deferError(() => {
        throw new TypeError("Cannot admit a client: admit must return a string or undefined");
      });
      return "";
    } catch (error) {
      return messageOf(error);
    }
  }

  #occupants(): SeatedClient[] {
    return [...this.clients.values(), ...this.#leaving.keys()];
  }

  /** The client that has been disconnected the longest, of those whose seat can be freed now. */
  #evictable(): SeatedClient | undefined {
    return [...this.clients.values()]
      .filter(({ isConnected, joinedAt }) => !isConnected && joinedAt !== this.game.world.tick)
      .sort((one, other) => other.idleSeconds - one.idleSeconds)[0];
  }

  #hasFreeSeat(): boolean {
    return this.clients.size + this.#leaving.size < this.settings.maxClients;
  }

  #isFull(): boolean {
    return !this.#hasFreeSeat() && !this.#evictable();
  }

  #newSeat({ name, playerId }: JoinRequest): SeatedClient {
    const evicted = this.#hasFreeSeat() ? undefined : this.#evictable();
    if (evicted) this.free(evicted, evicted.reason);
    const taken = new Set(this.#occupants().map(({ seat }) => seat));
    let seat = 1;
    while (taken.has(seat)) seat++;
    const client = new SeatedClient(seat, name, playerId);
    this.clients.set(seat, client);
    return client;
  }
}
