import type { Seat } from "../../loop/input/seat.ts";
import { randomId } from "../protocol/identity.ts";
import { RECEIPT, WELCOME } from "../protocol/messages.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Connection } from "./connection.ts";
import { InputQueue } from "./input_queue.ts";
import type { Guest } from "./options.ts";
import { writeInput } from "./tick_actions.ts";

/** A client that occupies a seat. It persists across reconnections. */
export class SeatedClient implements Guest {
  /** The secret that the client presents to reclaim its seat. */
  readonly token: string = randomId();
  readonly playerId: string;
  /** Whether its `playerId` was made up for this seat. */
  readonly isAnonymous: boolean;
  connection: Connection | undefined;
  input!: InputQueue;
  needsWelcome = true;
  /** The tick of its last `onJoin` or `onRename` call. */
  joinedAt = -1;
  /** Wall seconds since it was last sent a message, or since it lost its connection. */
  idleSeconds = 0;
  /** Why it lost its last connection. */
  reason = "";
  /** Wall seconds since its last `HELLO`. */
  secondsSinceHello = 0;
  bytesSent = 0;
  bytesReceived = 0;
  /** The presses that its last `RECEIPT` covered. */
  #reportedPresses = 0;

  constructor(readonly seat: number, public name: string, playerId: string | undefined) {
    this.playerId = playerId ?? randomId();
    this.isAnonymous = playerId === undefined;
  }

  get isConnected(): boolean {
    return this.connection !== undefined;
  }

  get isAway(): boolean {
    return this.connection?.isSuspended ?? false;
  }

  get getsUpdates(): boolean {
    return this.isConnected && !this.isAway;
  }

  attach(connection: Connection, clientTick: number, fixedDelta: number): void {
    connection.seat(this);
    this.connection = connection;
    this.input = new InputQueue(clientTick, fixedDelta);
    this.needsWelcome = true;
    this.secondsSinceHello = 0;
    this.#reportedPresses = 0;
  }

  detach(schema: Schema, reason: string): void {
    this.connection = undefined;
    this.idleSeconds = 0;
    this.reason = reason;
    this.releaseInput(schema);
  }

  /** Releases all of the seat's buttons and axes. */
  releaseInput(schema: Schema): void {
    writeInput(this.seatsIn(schema), []);
  }

  /** Tells the client its seat. The next update must contain its whole share of the world. */
  welcome(maxMessageBytes: number): void {
    this.needsWelcome = false;
    this.connection?.send([WELCOME, this.seat, this.token, maxMessageBytes]);
  }

  /** Tells the client which of its presses have run or were dropped, if there are new ones. */
  reportPresses(): void {
    const { pressesRun, pressesDropped } = this.input;
    if (pressesRun + pressesDropped === this.#reportedPresses) return;
    this.#reportedPresses = pressesRun + pressesDropped;
    this.connection?.send([RECEIPT, pressesRun, pressesDropped]);
  }

  seatsIn({ actions, loop }: Schema): Seat[] {
    return actions.map((list) => loop.seats.of(list, this.seat));
  }
}
