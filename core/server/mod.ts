/**
 * Hosts a game for clients on WebSockets, and keeps it in SQLite.
 *
 * A **room** is one running game. A server has one, or starts several on demand. A **hook** turns a
 * join, a leave or a command into events for the rules. The **store** holds each room's last save
 * and the recording since, which is committed before any client hears of its effects.
 *
 * `serveGame` is a whole program. `startServer` takes the same options, and returns a handle:
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { protocol } from "@basalt/core/net";
 * import { startServer } from "@basalt/core/server";
 *
 * const server = await startServer({
 *   protocol: protocol("Empty", {}),
 *   boot: (room) => Game.boot({ seed: room }),
 *   port: 0,
 * });
 * await server.close();
 * ```
 *
 * @module
 */
export { type GameServer, startServer } from "./game_server.ts";
export type {
  BootContext,
  HookEvents,
  Identity,
  JoinRequest,
  RoomGuest,
  ServerLimits,
  ServerOptions,
} from "./options.ts";
export { serveGame } from "./serve_game.ts";
export { backUpStore, StoreError, type StoreErrorKind } from "./store/mod.ts";
