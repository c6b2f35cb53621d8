/**
 * Real WebSockets on loopback, as `serveGame` has. A worker holds their other ends and discards what
 * arrives, so that the main thread does only a server's work.
 *
 * @module
 */
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "../core/server/ws.ts";

export interface Loopback {
  send(client: number, bytes: Uint8Array): void;
  /** Resolves once the operating system has taken everything that was sent. */
  flushed(): Promise<void>;
  close(): void;
}

export async function openLoopback(count: number): Promise<Loopback> {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const sockets: WebSocket[] = [];
  const connected = Promise.withResolvers<void>();
  server.on("connection", (socket) => sockets.push(socket) === count && connected.resolve());
  const worker = new Worker(new URL("loopback_worker.ts", import.meta.url), { type: "module" });
  worker.postMessage({ url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`, count });
  await connected.promise;

  let unsent = 0;
  let onFlushed: (() => void) | undefined;
  const afterSend = (error?: Error): void => {
    if (error) throw error;
    if (--unsent === 0) onFlushed?.();
  };
  return {
    send(client, bytes) {
      unsent++;
      sockets[client].send(bytes, afterSend);
    },
    flushed: () => new Promise((resolve) => unsent === 0 ? resolve() : onFlushed = resolve),
    close() {
      for (const socket of sockets) socket.terminate();
      server.close();
      worker.terminate();
    },
  };
}
