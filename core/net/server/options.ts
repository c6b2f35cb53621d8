import { checkOptions, checkPositive, checkWhole, refuse } from "../../errors/checks.ts";
import type { Transport } from "../transport/transport.ts";

/** A client that has a seat. */
export interface Guest {
  /** Its seat number, from 1. Seat 0 belongs to the host. */
  readonly seat: number;
  /**
   * Identifies the player across visits. It is a hash of the client's `secret`, or the id given to
   * `accept`. With neither, it is random and lasts as long as the seat. It is safe to show to others.
   */
  readonly playerId: string;
  /** The name from its join or its last rename. It is untrusted, so display it as plain text. */
  readonly name: string;
  /** False while it is disconnected and its seat is reserved for it. */
  readonly isConnected: boolean;
  /**
   * True while it is connected but its game has not stepped for about 5 seconds, as in a hidden tab.
   * It keeps its seat, and is sent no updates.
   */
  readonly isAway: boolean;
  /** The bytes that the server has sent to it. */
  readonly bytesSent: number;
  /** The bytes that the server has received from it. */
  readonly bytesReceived: number;
}

/** A server's limits. Times are in wall-clock seconds. */
export interface NetLimits {
  /** The number of seats. By default 32. */
  readonly maxClients?: number;
  /** The maximum size of a client's message, in bytes. By default 1024. */
  readonly maxMessageBytes?: number;
  /**
   * The maximum messages per second from one client. A burst can use 10 seconds of unused
   * allowance. By default twice the tick rate.
   */
  readonly maxMessageRate?: number;
  /**
   * The maximum joins per second for all clients together, after a burst that can fill every seat.
   * Clients over the limit wait their turn. By default 2.
   */
  readonly maxJoinRate?: number;
  /**
   * The maximum bytes queued for one client, not counting the world that it receives on joining. By
   * default 1 MiB.
   */
  readonly maxBufferedBytes?: number;
  /** How long a client can be silent, or lag behind the messages sent to it. By default 15. */
  readonly timeout?: number;
  /** How long the seat of a disconnected client is reserved. By default 30. */
  readonly rejoinTime?: number;
}

/** Options for a `NetServer`. Its callbacks run between frames, as the host. */
export interface NetServerOptions extends NetLimits {
  /** The number of ticks between updates. By default 3. */
  readonly sendEvery?: number;
  /**
   * Called when a client takes a seat. Give the seat a character here, with `game.send`. It runs
   * again for every guest after a load, a restart or a rewind. If it throws, the client is
   * disconnected.
   */
  readonly onJoin?: (guest: Guest) => void;
  /**
   * Called when a client rejoins with a different name, which is now `guest.name`. Without this
   * callback a seat keeps its first name. If it throws, the client is disconnected.
   */
  readonly onRename?: (guest: Guest) => void;
  /**
   * Called when a seat is freed. At least one step runs between a guest's `onJoin` and this call.
   * An error that it throws is rethrown by the next frame, or by `close`.
   */
  readonly onLeave?: (guest: Guest, reason: string) => void;
  /**
   * Receives the data that a client passed to `send`, which is untrusted. If it throws, the client
   * is disconnected.
   */
  readonly onCommand?: (guest: Guest, data: unknown) => void;
  /**
   * Called when a connection ends without having had a seat. An error that it throws is rethrown by
   * the next frame, or by `close`.
   */
  readonly onRefuse?: (reason: string, transport: Transport) => void;
}

/**
 * What the host knows about one connection.
 *
 * ```ts ignore
 * server.accept(socket, {
 *   playerId: account.id,
 *   admit: (isNewSeat) => isNewSeat && match.hasBegun ? "The match has begun." : undefined,
 * });
 * ```
 */
export interface AcceptOptions {
  /** The player's id, instead of the hash of the client's `secret`. */
  readonly playerId?: string;
  /** The player's name, instead of the one that the client sends. */
  readonly name?: string;
  /**
   * Called just before the client is given a seat, or retakes one. Return a reason to refuse it. A
   * refused client does not count towards `maxJoinRate`.
   */
  readonly admit?: (isNewSeat: boolean) => string | undefined;
}

export function checkAcceptOptions(options: AcceptOptions): void {
  const action = "accept a client";
  checkOptions(action, options, ["playerId", "name", "admit"]);
  const { playerId, name, admit } = options;
  if (playerId !== undefined && (typeof playerId !== "string" || playerId === "")) {
    refuse(action, "playerId", "a string that is not empty", playerId);
  }
  if (name !== undefined && typeof name !== "string") refuse(action, "name", "a string", name);
  if (admit !== undefined && typeof admit !== "function") {
    refuse(action, "admit", "a function", admit);
  }
}

export type Settings = NetServerOptions & Required<NetLimits> & { readonly sendEvery: number };

export function settingsOf(
  action: string,
  options: NetServerOptions,
  fixedDelta: number,
): Settings {
  const counts = { maxClients: 32, maxMessageBytes: 1024, maxBufferedBytes: 1 << 20, sendEvery: 3 };
  const amounts = { maxMessageRate: 2 / fixedDelta, maxJoinRate: 2, timeout: 15, rejoinTime: 30 };
  const callbacks = ["onJoin", "onRename", "onLeave", "onCommand", "onRefuse"] as const;
  checkOptions(action, options, [...Object.keys({ ...counts, ...amounts }), ...callbacks]);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings = { ...counts, ...amounts, ...Object.fromEntries(given) } as Settings;
  for (const key of Object.keys(counts) as (keyof typeof counts)[]) {
    checkWhole(action, key, settings[key], 1);
  }
  for (const key of Object.keys(amounts) as (keyof typeof amounts)[]) {
    checkPositive(action, key, settings[key]);
  }
  for (const key of callbacks) {
    if (settings[key] !== undefined && typeof settings[key] !== "function") {
      refuse(action, key, "a function", settings[key]);
    }
  }
  return settings;
}
