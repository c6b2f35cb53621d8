import { checkOptions, checkPositive, checkWhole, refuse } from "../../errors/checks.ts";

/** Someone who has a seat. */
export interface Guest {
  /** From 1 up. Seat 0 is the host's own. */
  readonly seat: number;
  /** What it gave when it joined or was renamed: any text at all, so show it as text. */
  readonly name: string;
  /** False while its seat is kept for it to rejoin. */
  readonly isConnected: boolean;
  /** How many bytes it has been sent. */
  readonly bytesSent: number;
  /** How many it has sent. */
  readonly bytesReceived: number;
}

/** What a server allows. Times are wall seconds. */
export interface NetLimits {
  /** By default 32. */
  readonly maxClients?: number;
  /** The size of a client's message. By default 1024. */
  readonly maxMessageBytes?: number;
  /** A client's messages a second, of which it may save up 10 seconds' worth. By default twice the tick rate. */
  readonly maxMessageRate?: number;
  /** Joins a second, of all clients together, after a burst that can fill every seat. By default 2. */
  readonly maxJoinRate?: number;
  /** How many bytes may wait to be sent to a client, besides the world that it joins. By default 1 MiB. */
  readonly maxBufferedBytes?: number;
  /** How long a client may be silent, or behind with its messages. By default 15. */
  readonly timeout?: number;
  /** How long the seat of a client that lost its connection is kept. By default 30. */
  readonly rejoinTime?: number;
}

/** Options for a `NetServer`. Its callbacks run between frames, as the host. */
export interface NetServerOptions extends NetLimits {
  /** The ticks from one update to the next. By default 3. */
  readonly sendEvery?: number;
  /**
   * Give the seat a character here, with `game.send`. After a load or a restart it runs again for all.
   * If it throws, the client is dropped.
   */
  readonly onJoin?: (guest: Guest) => void;
  /**
   * A client took its seat again under another name, which is now `guest.name`. Without this callback
   * a seat keeps its first name. If it throws, the client is dropped.
   */
  readonly onRename?: (guest: Guest) => void;
  /**
   * The seat is free again. A step always lies between a guest's `onJoin` and this. What it throws is
   * thrown by the next frame, or by `close`.
   */
  readonly onLeave?: (guest: Guest, reason: string) => void;
  /** Gets what a client passed to `send`, which may be anything. If it throws, the client is dropped. */
  readonly onCommand?: (guest: Guest, data: unknown) => void;
}

export type Settings = NetServerOptions & Required<NetLimits> & { readonly sendEvery: number };

export function settingsOf(
  action: string,
  options: NetServerOptions,
  fixedDelta: number,
): Settings {
  const counts = { maxClients: 32, maxMessageBytes: 1024, maxBufferedBytes: 1 << 20, sendEvery: 3 };
  const amounts = { maxMessageRate: 2 / fixedDelta, maxJoinRate: 2, timeout: 15, rejoinTime: 30 };
  const callbacks = ["onJoin", "onRename", "onLeave", "onCommand"] as const;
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
