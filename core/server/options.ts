import type { Game } from "../game/game.ts";
import type { World } from "../game/world.ts";
import type { Protocol } from "../net/protocol/protocol.ts";
import type { NetLimits } from "../net/server/options.ts";

/** A client that has a seat in a room. */
export interface RoomGuest {
  /** Its seat number in the room, from 1. */
  readonly seat: number;
  /** Identifies the player across visits and restarts. */
  readonly playerId: string;
  /** The name that the player gave. It is untrusted, so display it as plain text. */
  readonly name: string;
  /** The name of the room. */
  readonly room: string;
}

/** What a hook tells the rules: an event, a list of events, or nothing. */
export type HookEvents = object | readonly object[] | undefined | void;

/** What `boot` is told, besides the name of the room. */
export interface BootContext {
  /** The value of `--seed`. */
  readonly seed: number;
  /** False if the store has the room, whose state then replaces that of the booted game. */
  readonly isNew: boolean;
  /** The absolute path of the store's folder, which `--world` sets. */
  readonly folder: string;
}

/** What `identify` is told about a client that wants to join. */
export interface JoinRequest {
  /** The client's `credentials` option, or `""`. */
  readonly credentials: string;
  /** The name that the client asks for. */
  readonly name: string;
  /** The id that the client's secret gives, if it has one. Return it to admit an anonymous player. */
  readonly playerId: string | undefined;
  /** The headers of the WebSocket request, with its cookies. */
  readonly headers: Headers;
  /** The client's IP address. */
  readonly address: string;
  /** The room that the client wants to join. */
  readonly room: string;
}

/** Who a client is. */
export interface Identity {
  /** From 1 to 256 characters. */
  readonly playerId: string;
  /** Replaces the name that the client asked for. */
  readonly name?: string;
}

/**
 * A server's limits, with times in wall-clock seconds. All of an IPv6 /64 counts as one address.
 * The defaults for each address do not apply to loopback, but values that you give do.
 */
export interface ServerLimits extends Omit<NetLimits, "maxClients" | "maxJoinRate"> {
  /** The most WebSockets at once. By default twice the seats of all rooms, and at least 1024. */
  readonly maxConnections?: number;
  /** The most WebSockets from one address. By default 32. */
  readonly maxConnectionsPerAddress?: number;
  /** The most seats that one address holds, in all rooms together. By default 16. */
  readonly maxSeatsPerAddress?: number;
  /** The most joins per second, after a burst that can fill a room. By default 10. */
  readonly maxJoinRate?: number;
  /** The most joins per second from one address, after a burst that fills its seats. By default 1. */
  readonly maxJoinRatePerAddress?: number;
  /** The most rooms that one address adds to the store in an hour. By default 10. */
  readonly maxNewRoomsPerAddress?: number;
  /** How long a room keeps running after its last seat is freed. By default 10. */
  readonly emptyRoomTime?: number;
  /** How long `identify` may take. By default 5. */
  readonly identifyTime?: number;
}

/** Options for `serveGame` and `startServer`. A command-line flag overrides its option. */
export interface ServerOptions {
  /** What the server replicates. */
  readonly protocol: Protocol;
  /** Boots the game of a room, each time that the room starts or is recovered. It may take up to 60 s. */
  readonly boot: (room: string, context: BootContext) => Game | Promise<Game>;
  /** The SQLite file. Without one, rooms are kept in memory. `--world` replaces its folder. */
  readonly store?: string;
  /** A client has taken a seat. Throw an `Error` to disconnect the client, which is told the message. */
  readonly onJoin?: (guest: RoomGuest) => HookEvents;
  /** A seat was freed. After a crash, it runs for every seat that was occupied. */
  readonly onLeave?: (guest: RoomGuest, reason: string) => HookEvents;
  /** A client has rejoined with another name. Without this hook a seat keeps its first name. */
  readonly onRename?: (guest: RoomGuest) => HookEvents;
  /** A client has called `send`. The data is untrusted. Throw to disconnect the client. */
  readonly onCommand?: (guest: RoomGuest, data: unknown) => HookEvents;
  /** Checks a client against your own accounts. Return `undefined` to refuse it. */
  readonly identify?: (
    request: JoinRequest,
  ) => Identity | undefined | Promise<Identity | undefined>;
  /** Where to listen: `--host`. By default 127.0.0.1. */
  readonly host?: string;
  /** The port, or 0 for any: `--port`. By default 8787. */
  readonly port?: number;
  /** The sites whose pages may join, besides this machine's: `--origin`. */
  readonly origins?: readonly string[];
  /** The paths of a certificate chain and its key, in PEM: `--tls-cert` and `--tls-key`. */
  readonly tls?: { readonly cert: string; readonly key: string };
  /** The folder of a built site to serve, as a path or a file URL: `--site`. */
  readonly site?: string | URL;
  /** The addresses or ranges whose `X-Forwarded-For` is believed: `--trust-proxy`. */
  readonly trustedProxies?: readonly string[];
  /** The addresses or ranges that may read `/metrics`: `--metrics-from`. By default loopback. */
  readonly metricsFrom?: readonly string[];
  /** The number that `boot` is given: `--seed`. By default 1. */
  readonly seed?: number;
  /** The seats in each room: `--players`. By default 32. */
  readonly players?: number;
  /** The most seats that the rules support, and so the highest `--players`. By default 1024. */
  readonly maxPlayers?: number;
  /** The most rooms that run at once: `--rooms`. By default 1, which is only the default room. */
  readonly rooms?: number;
  /** The most rooms in the store: `--stored-rooms`. By default ten times `rooms`. */
  readonly storedRooms?: number;
  /** The seconds between saves: `--save-every`. By default 30. */
  readonly saveEvery?: number;
  /** Whether to go on from the last save if the log does not replay: `--drop-unreplayable`. */
  readonly dropUnreplayable?: boolean;
  /** The number of ticks between updates. By default 3. */
  readonly sendEvery?: number;
  /** Limits on clients. */
  readonly limits?: ServerLimits;
  /** The start of `--help`, above the flags. */
  readonly usage?: string;
  /** Names a room's state in the "Serving" and "Saved" log lines. It must not change the world. */
  readonly describe?: (world: World) => string;
  /** Receives each line of the log. By default `console.log`. */
  readonly log?: (line: string) => void;
}
