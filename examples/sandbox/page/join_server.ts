import type { Game } from "@basalt/core";
import { NetClient } from "@basalt/core/net";
import { parseServerAddress } from "../online/addresses.ts";
import { SANDBOX } from "../online/protocol.ts";
import { plainName } from "../players/systems/plain_name.ts";
import { Viewpoint } from "../presentation/presentation.ts";
import { readFromTab, writeToTab } from "./tab_storage.ts";

export const BAD_ADDRESS = "That is not a server's address. One looks like example.com:8787.";
const NEEDS_TLS = "This page is secure, so it can only join an address that starts with wss://.";

/**
 * Gives a client, or else a message for the player. The tab keeps the token, so that a reload takes
 * the same seat.
 */
export function joinServer(game: Game, address: string, name: string): NetClient | string {
  const url = parseServerAddress(address);
  if (url === undefined) return BAD_ADDRESS;
  const key = `sandbox seat at ${url}`;
  let token = readFromTab(key);
  let client: NetClient;
  try {
    const connect = (): WebSocket => new WebSocket(url);
    client = new NetClient(game, SANDBOX, { connect, name: plainName(name), token });
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return error.name === "SecurityError" ? NEEDS_TLS : BAD_ADDRESS;
  }
  game.watch(() => {
    Object.assign(game.world.resource(Viewpoint), { seat: client.seat, isOnline: true });
    if (client.token === token) return;
    token = client.token;
    writeToTab(key, token);
  });
  return client;
}
