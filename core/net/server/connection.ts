import { messageOf } from "../../errors/checks.ts";
import {
  BYE,
  type ClientMessage,
  INPUT,
  pack,
  PING,
  PONG,
  RESUME,
  type ServerMessage,
  SUSPEND,
} from "../protocol/messages.ts";
import { ServerReasons, tooLargeReason } from "../protocol/reasons.ts";
import { Link, type Transport } from "../transport/transport.ts";
import { Activity, PING_AFTER_SECONDS } from "./activity.ts";
import { RateLimit } from "./rate_limit.ts";
import { checkMessage } from "./check_message.ts";
import { type Hello, readHello } from "./hello.ts";
import type { AcceptOptions, Settings } from "./options.ts";

const HELLO_SECONDS = 5;
/** A longer frame means that the server stalled. */
const STALL_SECONDS = 1;
/** The seconds of allowance that a client's input can use between two frames. */
const MAX_UNCHARGED_SECONDS = 60;

/** An idle client acknowledges only once a second, so this much may be in flight on a good link. */
const IN_FLIGHT_BYTES = 192 * 1024;

/** What a connection writes to the client whose seat it has. */
export interface ConnectedClient {
  readonly seat: number;
  bytesSent: number;
  bytesReceived: number;
  needsWelcome: boolean;
}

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
  client: ConnectedClient | undefined;
  hasSentHello = false;
  hasEnded = false;
  /** Whether it is sent no updates, because the client's game is not stepping. */
  isSuspended = false;
  readonly #activity = new Activity();
  readonly #link: Link;
  readonly #owner: ConnectionOwner;
  readonly #rateLimit: RateLimit;
  /** The send time of each message that the client has not yet acknowledged. */
  readonly #unacknowledged: number[] = [];
  /** The size of each of those messages, and their sum. */
  readonly #unacknowledgedSizes: number[] = [];
  #unacknowledgedBytes = 0;
  #acknowledgedCount = 0;
  #largestMessageBytes = 0;
  /** Input counts against the rate limit after the frame, which shows how long a stall lasted. */
  #unchargedInputs = 0;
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

  /** The bytes that are queued in the transport, or seem to be queued beyond it. */
  get backlogBytes(): number {
    const { bufferedAmount = 0 } = this.transport;
    return Math.max(bufferedAmount, this.#unacknowledgedBytes - IN_FLIGHT_BYTES);
  }

  seat(client: ConnectedClient): void {
    this.client = client;
    this.#activity.noteStep(this.#age);
  }

  send(message: ServerMessage): void {
    const bytes = pack(message);
    this.#unacknowledged.push(this.#age);
    this.#unacknowledgedSizes.push(bytes.length);
    this.#unacknowledgedBytes += bytes.length;
    this.#largestMessageBytes = Math.max(this.#largestMessageBytes, bytes.length);
    if (this.client) this.client.bytesSent += bytes.length;
    this.#link.send(bytes);
  }

  /** Advances wall time, and ends the connection if the client is silent, too fast or too slow. */
  advance(seconds: number): void {
    const { timeout, maxBufferedBytes } = this.#owner.settings;
    const { bufferedAmount = 0 } = this.transport;
    // Capped, so that a stall on the server does not count as silence from the client.
    const now = this.#age += Math.min(seconds, STALL_SECONDS);
    const silentSeconds = now - this.#lastReceivedAt;
    const isStalled = seconds > STALL_SECONDS || silentSeconds > PING_AFTER_SECONDS;
    const isWithinRate = this.#rateLimit.settle(seconds, this.#unchargedInputs, isStalled);
    this.#unchargedInputs = 0;
    const isTooSlow = now - this.#unacknowledged[0] > timeout ||
      bufferedAmount > maxBufferedBytes + this.#largestMessageBytes;
    if (!isWithinRate) this.end(ServerReasons.tooManyMessages, false);
    else if (!this.hasSentHello && now > HELLO_SECONDS) {
      this.end(ServerReasons.noHello, true);
    } else if (silentSeconds > timeout) this.end(ServerReasons.silent, true);
    else if (isTooSlow) this.end(ServerReasons.tooSlow, true);
    else if (this.hasSentHello && this.#activity.takePing(now, this.client !== undefined)) {
      this.send([PING]);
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
    this.#lastReceivedAt = this.#age;
    this.#activity.noteStep(this.#age);
    this.#owner.onHello(this, hello);
  }

  #receive(bytes: Uint8Array | undefined): void {
    const { settings: { maxMessageBytes }, actionCount } = this.#owner;
    if (!this.hasSentHello) return this.#receiveHello(bytes);
    if (bytes && bytes.length > maxMessageBytes) {
      return this.end(tooLargeReason(bytes.length, maxMessageBytes), false);
    }
    const message = bytes && checkMessage(bytes, actionCount);
    if (!message) return this.end(ServerReasons.malformed, false);
    if (!this.#charge(message)) return this.end(ServerReasons.tooManyMessages, false);
    this.#lastReceivedAt = this.#age;
    if (this.client) this.client.bytesReceived += bytes.length;
    try {
      this.#handle(message);
    } catch (error) {
      this.end(messageOf(error), false);
    }
  }

  /** Counts a message against the rate limit, and returns whether it is allowed. */
  #charge([kind]: ClientMessage): boolean {
    if (kind !== INPUT) return this.#rateLimit.tryTake();
    return ++this.#unchargedInputs <= MAX_UNCHARGED_SECONDS * this.#rateLimit.rate;
  }

  #handle(message: ClientMessage): void {
    if (message[0] === PONG) return this.#receivePong(message[1]);
    if (message[0] === RESUME) return this.#resume();
    if (message[0] === INPUT && this.client) {
      this.#acknowledge(message[2]);
      this.#activity.noteStep(this.#age);
    }
    this.#owner.onMessage(this, message);
  }

  #receivePong(messagesReceived: number): void {
    this.#acknowledge(messagesReceived);
    if (!this.client || this.isSuspended || !this.#activity.notePong(this.#age)) return;
    this.isSuspended = true;
    this.send([SUSPEND]);
  }

  #resume(): void {
    // Otherwise a client could ask for the whole world as often as it liked.
    if (!this.isSuspended) throw new Error(ServerReasons.outOfTurn);
    this.isSuspended = false;
    this.client!.needsWelcome = true;
    this.#activity.noteStep(this.#age);
  }

  /** Records the total number of messages that the client reports having received. */
  #acknowledge(count: number): void {
    const newCount = count - this.#acknowledgedCount;
    if (newCount < 0 || newCount > this.#unacknowledged.length) {
      throw new Error(ServerReasons.miscounted);
    }
    this.#unacknowledged.splice(0, newCount);
    for (const size of this.#unacknowledgedSizes.splice(0, newCount)) {
      this.#unacknowledgedBytes -= size;
    }
    this.#acknowledgedCount = count;
  }
}
