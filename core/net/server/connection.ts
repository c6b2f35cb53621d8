import { messageOf } from "../../errors/checks.ts";
import { BYE, type ClientMessage, pack, type ServerMessage } from "../protocol/messages.ts";
import { ServerReasons, tooLargeReason } from "../protocol/reasons.ts";
import { Link, type Transport } from "../transport/transport.ts";
import { RateLimit } from "./rate_limit.ts";
import { checkMessage } from "./check_message.ts";
import type { Settings } from "./options.ts";

const HELLO_SECONDS = 5;

export interface Traffic {
  bytesSent: number;
  bytesReceived: number;
}

export interface ConnectionOwner {
  readonly settings: Settings;
  readonly actionCount: number;
  /** If it throws, the client is dropped with that message. */
  onMessage(connection: Connection, message: ClientMessage): void;
  onEnd(connection: Connection, reason: string, mayRejoin: boolean): void;
}

/** The server's end of one connection. It passes on only messages of the right size, shape and rate. */
export class Connection {
  /** Whose it is, once it has said hello. */
  traffic: Traffic | undefined;
  readonly #link: Link;
  readonly #owner: ConnectionOwner;
  readonly #rateLimit: RateLimit;
  /** When each message was sent that the client has not yet said it got. */
  readonly #unanswered: number[] = [];
  #answeredCount = 0;
  #largestSent = 0;
  #age = 0;
  #heardAt = 0;
  #hasEnded = false;

  constructor(transport: Transport, owner: ConnectionOwner) {
    this.#owner = owner;
    this.#rateLimit = new RateLimit(owner.settings.maxMessageRate);
    this.#link = new Link("accept a client", transport, {
      onBytes: (bytes) => this.#receive(bytes),
      onClose: () => this.end(ServerReasons.connectionLost, true),
    });
  }

  send(message: ServerMessage): void {
    const bytes = pack(message);
    this.#unanswered.push(this.#age);
    this.#largestSent = Math.max(this.#largestSent, bytes.length);
    if (this.traffic) this.traffic.bytesSent += bytes.length;
    this.#link.send(bytes);
  }

  /** Takes note of how many messages the client says it has got. */
  confirm(count: number): void {
    const more = count - this.#answeredCount;
    if (more < 0 || more > this.#unanswered.length) throw new Error(ServerReasons.miscounted);
    this.#unanswered.splice(0, more);
    this.#answeredCount = count;
  }

  /** Lets wall time pass, and ends the connection if it has been too slow. */
  age(seconds: number): void {
    const { timeout, maxBufferedBytes } = this.#owner.settings;
    const { bufferedAmount = 0 } = this.#link.transport;
    this.#rateLimit.refill(seconds);
    // A stall of the server's own is not the client's silence.
    const now = this.#age += Math.min(seconds, 1);
    if (!this.traffic && now > HELLO_SECONDS) this.end(ServerReasons.noHello, true);
    else if (now - this.#heardAt > timeout) this.end(ServerReasons.silent, true);
    else if (
      now - this.#unanswered[0] > timeout || bufferedAmount > maxBufferedBytes + this.#largestSent
    ) {
      this.end(ServerReasons.tooSlow, true);
    }
  }

  end(reason: string, mayRejoin: boolean, lines?: readonly string[]): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#link.send(pack([BYE, reason, mayRejoin, lines]));
    this.#link.end();
    this.#owner.onEnd(this, reason, mayRejoin);
  }

  #receive(bytes: Uint8Array | undefined): void {
    const { settings: { maxMessageBytes }, actionCount } = this.#owner;
    if (!this.#rateLimit.tryTake()) return this.end(ServerReasons.tooManyMessages, false);
    if (bytes && bytes.length > maxMessageBytes) {
      return this.end(tooLargeReason(bytes.length, maxMessageBytes), false);
    }
    const message = bytes && checkMessage(bytes, actionCount);
    if (!message) return this.end(ServerReasons.malformed, false);
    this.#heardAt = this.#age;
    if (this.traffic) this.traffic.bytesReceived += bytes.length;
    try {
      this.#owner.onMessage(this, message);
    } catch (error) {
      this.end(messageOf(error), false);
    }
  }
}
