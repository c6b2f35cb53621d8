/**
 * Multiplayer with an authoritative server. Both sides boot the same features. The **server** runs
 * all the rules, and sends changes to the types that the **protocol** lists. A **client** controls
 * one seat. It predicts that seat's **character**, and shows everything else slightly in the past,
 * interpolated.
 *
 * ```ts
 * import { columns, Game } from "@basalt/core";
 * import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
 * import { assertEquals } from "@std/assert";
 *
 * const Gem = columns("Gem", { worth: "u16" });
 * const Treasure = protocol("Treasure", { components: [Gem] });
 * using host = Game.boot(), guest = Game.boot();
 * const server = new NetServer(host, Treasure), network = new LocalNetwork({ latency: 0.1 });
 * new NetClient(guest, Treasure, { connect: () => network.connect(server) });
 *
 * host.world.spawn([Gem({ worth: 7 })]);
 * network.step([host, guest], 30);
 * assertEquals(guest.world.single(Gem).worth, 7);
 * ```
 *
 * @module
 */
export { markTeleported } from "../game/motion_link.ts";
export { NetClient, type NetStatus } from "./client/net_client.ts";
export type { NetClientOptions, SmoothingOptions } from "./client/options.ts";
export { playerSecret } from "./client/player_secret.ts";
export {
  type InterestFunction,
  type Prediction,
  type Protocol,
  protocol,
  type ProtocolOptions,
  type RadiusInterest,
  type ReplicatedEvent,
  type ReplicatedType,
} from "./protocol/protocol.ts";
export type { ClientView, ReplicatedStream, StreamSender } from "./protocol/stream.ts";
export { NetServer } from "./server/net_server.ts";
export type { AcceptOptions, Guest, NetLimits, NetServerOptions } from "./server/options.ts";
export { LocalNetwork, type LocalNetworkOptions } from "./transport/local_network.ts";
export type { Transport } from "./transport/transport.ts";
