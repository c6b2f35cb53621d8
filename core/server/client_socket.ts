/** A client's WebSocket, as a transport whose messages wait for the store. */
import { nextTick } from "node:process";
import { BYE, pack } from "../net/protocol/messages.ts";
import { ServerReasons } from "../net/protocol/reasons.ts";
import type { Transport } from "../net/transport/transport.ts";
import type { Address } from "./addresses.ts";
import { WebSocket } from "./ws.ts";

const MESSAGE_TOO_BIG = 1009;
/** How many messages a client may send before it reaches its room. */
const MAX_EARLY_MESSAGES = 64;
/** Pings and pongs bypass the limit on messages, so they have this one, for every 10 s. */
const MAX_PINGS = 100;
const PING_WINDOW_MS = 10_000;

/**
 * `ws` stops reading at the header of a message over `maxPayload`, and closes at once. This class
 * emits "oversize" instead of closing, so that the client can first be told why.
 */
export class LimitedWebSocket extends WebSocket {
  override close(code?: number, reason?: string): void {
    if (code === MESSAGE_TOO_BIG && reason === undefined) this.emit("oversize");
    else super.close(code, reason);
  }
}

/** The sockets that have something to send once the store has committed. */
export class Outbox {
  readonly sockets = new Set<ClientSocket>();
  bytesSent = 0;
  bytesReceived = 0;

  release(): void {
    for (const socket of this.sockets) socket.release();
    this.sockets.clear();
  }
}

export class ClientSocket implements Transport {
  onmessage: ((event: MessageEvent) => void) | null = null;
  onclose: (() => void) | null = null;
  /** Resolves with the first message, or with `undefined` if the socket closes first. */
  readonly firstMessage: Promise<Uint8Array | string | undefined>;
  readonly closed: Promise<void>;
  readonly #resolveFirstMessage: (message: Uint8Array | string | undefined) => void;
  readonly #socket: WebSocket;
  readonly #outbox: Outbox;
  /** What has arrived, until `deliverEarlyMessages` is called. */
  #earlyMessages: (Uint8Array | string)[] | undefined = [];
  readonly #held: Uint8Array[] = [];
  #heldBytes = 0;
  #isEnding = false;
  #pingCount = 0;
  #pingWindowEnd = 0;

  constructor(socket: WebSocket, readonly address: Address, outbox: Outbox, maxPayload: number) {
    const { promise, resolve } = Promise.withResolvers<Uint8Array | string | undefined>();
    this.firstMessage = promise;
    this.#resolveFirstMessage = resolve;
    this.#socket = socket;
    this.#outbox = outbox;
    socket.on("message", (data: Uint8Array, isBinary) => {
      outbox.bytesReceived += data.length;
      // A copy, or the message would keep the whole of a pooled buffer alive.
      this.#receive(isBinary ? new Uint8Array(data) : "");
    });
    socket.on("oversize", () => {
      // `ws` is about to resume reading, only to discard the rest of the message.
      nextTick(() => socket.pause());
      // The receiver refuses this stand-in for its size, as it would have refused the real message.
      this.#receive(new Uint8Array(maxPayload + 1));
    });
    socket.on("ping", () => this.#countPing());
    socket.on("pong", () => this.#countPing());
    // `ws` closes the socket after an error.
    socket.on("error", () => {});
    this.closed = new Promise((resolveClosed) => socket.once("close", () => resolveClosed()));
    socket.on("close", () => {
      resolve(undefined);
      this.onclose?.();
    });
  }

  get isOpen(): boolean {
    return !this.#isEnding && this.#socket.readyState === WebSocket.OPEN;
  }

  get bufferedAmount(): number {
    return this.#heldBytes + this.#socket.bufferedAmount;
  }

  send(bytes: Uint8Array): void {
    if (!this.isOpen) return;
    this.#held.push(bytes);
    this.#heldBytes += bytes.length;
    this.#outbox.sockets.add(this);
  }

  close(): void {
    this.#isEnding = true;
    this.#outbox.sockets.add(this);
  }

  /** Sends what is held. Only the outbox calls it. */
  release(): void {
    for (const bytes of this.#held) this.#socket.send(bytes);
    this.#outbox.bytesSent += this.#heldBytes;
    this.#held.length = this.#heldBytes = 0;
    if (this.#isEnding) this.#socket.close();
  }

  /** Drops what is held, and ends the connection with a reason, which need not wait for the store. */
  abort(reason: string, mayRejoin: boolean, lines?: readonly string[]): void {
    this.#held.length = this.#heldBytes = 0;
    this.#isEnding = true;
    this.#resolveFirstMessage(undefined);
    this.#socket.send(pack([BYE, reason, mayRejoin, lines]));
    this.#socket.close();
  }

  /** Passes on what has arrived, with `hello` in place of the first message. Set `onmessage` first. */
  deliverEarlyMessages(hello: Uint8Array): void {
    const messages = [hello, ...this.#earlyMessages!.slice(1)];
    this.#earlyMessages = undefined;
    for (const message of messages) this.#receive(message);
  }

  #receive(data: Uint8Array | string): void {
    if (this.#isEnding) return;
    if (!this.#earlyMessages) return this.onmessage?.({ data } as MessageEvent);
    this.#resolveFirstMessage(data);
    if (this.#earlyMessages.push(data) > MAX_EARLY_MESSAGES) {
      this.abort(ServerReasons.tooManyMessages, false);
    }
  }

  #countPing(): void {
    const now = performance.now();
    if (now >= this.#pingWindowEnd) {
      this.#pingWindowEnd = now + PING_WINDOW_MS;
      this.#pingCount = 0;
    }
    if (++this.#pingCount > MAX_PINGS) this.#socket.terminate();
  }
}
