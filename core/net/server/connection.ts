import { messageOf } from "../../errors/checks.ts";
import { BYE, type ClientMessage, pack, type ServerMessage } from "../protocol/messages.ts";
import { ServerReasons, tooLargeReason } from "../protocol/reasons.ts";
import { Link, type Transport } from "../transport/transport.ts";
import { RateLimit } from "./rate_limit.ts";
import { checkMessage } from "./check_message.ts";
import { type Hello, readHello } from "./hello.ts";
import type { AcceptOptions, Settings } from "./options.ts";
import type { SeatedClient } from "./seated_client.ts";

const HELLO_SECONDS = 5;

export interface ConnectionOwner {
  readonly settings: Settings;
  readonly actionCount: number;
  onHello(connection: Connection, hello: Hello): void;
  /** If it throws, the client is disconnected with the error's message. */
  onMessage(connection: Connection, message: ClientMessage): void;
  onEnd(connection: Connection, reason: string, mayRejoin: boolean): void;
}

/** The server's end of one connection. It enforces the limits on message size, shape and rate. */
export class Connection {
  /** Set once it has a seat. The seat may since have passed to another connection. */
  client: SeatedClient | undefined;
  hasSentHello = false;
  hasEnded = false;
  readonly #link: Link;
  readonly #owner: ConnectionOwner;
  readonly #rateLimit: RateLimit;
  /** The send time of each message that the client has not yet acknowledged. */
  readonly #unacknowledged: number[] = [];
  #acknowledgedCount = 0;
  #largestMessageBytes = 0;
  #age = 0;
  #lastReceivedAt = 0;

  constructor(
    readonly transport: Transport,
    readonly options: AcceptOptions,
    owner: ConnectionOwner,
  ) {
    this.#owner = owner;
    this.#rateLimit = new RateLimit(owner.settings.maxMessageRate);
    this.#link = new Link("accept a client", transport, {
      onBytes: (bytes) => this.#receive(bytes),
      onClose: () => this.end(ServerReasons.connectionLost, true),
    });
  }

  send(message: ServerMessage): void {
    const bytes = pack(message);
    this.#unacknowledged.push(this.#age);
    this.#largestMessageBytes = Math.max(this.#largestMessageBytes, bytes.length);
    if (this.client) this.client.bytesSent += bytes.length;
    this.#link.send(bytes);
  }

  /** Records the total number of messages that the client reports having received. */
  acknowledge(count: number): void {
    const newCount = count - this.#acknowledgedCount;
    if (newCount < 0 || newCount > this.#unacknowledged.length) {
      throw new Error(ServerReasons.miscounted);
    }
    this.#unacknowledged.splice(0, newCount);
    this.#acknowledgedCount = count;
  }

  /** Advances wall time, and ends the connection if the client is silent or too slow. */
  advance(seconds: number): void {
    const { timeout, maxBufferedBytes } = this.#owner.settings;
    const { bufferedAmount = 0 } = this.#link.transport;
    this.#rateLimit.refill(seconds);
    // Capped, so that a stall on the server does not count as silence from the client.
    const now = this.#age += Math.min(seconds, 1);
    if (!this.client) {
      if (!this.hasSentHello && now > HELLO_SECONDS) this.end(ServerReasons.noHello, true);
      this.#lastReceivedAt = now;
    } else if (now - this.#lastReceivedAt > timeout) this.end(ServerReasons.silent, true);
    else if (
      now - this.#unacknowledged[0] > timeout ||
      bufferedAmount > maxBufferedBytes + this.#largestMessageBytes
    ) {
      this.end(ServerReasons.tooSlow, true);
    }
  }

  end(reason: string, mayRejoin: boolean, lines?: readonly string[]): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.#link.send(pack([BYE, reason, mayRejoin, lines]));
    this.#link.end();
    this.#owner.onEnd(this, reason, mayRejoin);
  }

  #receiveHello(bytes: Uint8Array | undefined): void {
    const hello = readHello(bytes, this.#owner.settings.maxMessageBytes);
    if ("refusal" in hello) return this.end(hello.refusal, false);
    this.hasSentHello = true;
    this.#owner.onHello(this, hello);
  }

  #receive(bytes: Uint8Array | undefined): void {
    const { settings: { maxMessageBytes }, actionCount } = this.#owner;
    if (!this.#rateLimit.tryTake()) return this.end(ServerReasons.tooManyMessages, false);
    if (!this.hasSentHello) return this.#receiveHello(bytes);
    if (bytes && bytes.length > maxMessageBytes) {
      return this.end(tooLargeReason(bytes.length, maxMessageBytes), false);
    }
    const message = bytes && checkMessage(bytes, actionCount);
    if (!message) return this.end(ServerReasons.malformed, false);
    this.#lastReceivedAt = this.#age;
    if (this.client) this.client.bytesReceived += bytes.length;
    try {
      this.#owner.onMessage(this, message);
    } catch (error) {
      this.end(messageOf(error), false);
    }
  }
}
