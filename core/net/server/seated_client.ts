import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import type { Seat } from "../../loop/input/seat.ts";
import { HEARTBEAT_SECONDS, UPDATE, WELCOME } from "../protocol/messages.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Connection } from "./connection.ts";
import { InputQueue, write } from "./input_queue.ts";
import type { Guest } from "./options.ts";
import type { Publisher } from "./publisher.ts";
import { Tracker } from "./tracker.ts";

/** One look at the world, for all clients. */
export interface UpdateRound {
  readonly publisher: Publisher;
  readonly since: number;
  readonly changes: Uint8Array | null;
  readonly characters: ReadonlyMap<number, Entity>;
  readonly maxMessageBytes: number;
  /** The whole world, which is encoded only if someone joins. */
  whole(): Uint8Array;
}

/** A seat that is taken, through all of its client's connections. */
export class SeatedClient implements Guest {
  /** The secret with which its client takes it again. */
  readonly token: string = Array.from(
    crypto.getRandomValues(new Uint32Array(4)),
    (word) => word.toString(36),
  ).join("-");
  connection: Connection | undefined;
  input!: InputQueue;
  needsWelcome = true;
  /** The tick at which the host last heard of it, by `onJoin` or `onRename`. */
  joinedAt = -1;
  /** Wall seconds since it was last sent anything, or lost its connection. */
  idleSeconds = 0;
  /** Why it lost that. */
  reason = "";
  /** Wall seconds since its last hello. */
  secondsSinceHello = 0;
  bytesSent = 0;
  bytesReceived = 0;
  #character = NO_ENTITY;
  #tracker: Tracker | undefined;

  constructor(readonly seat: number, public name: string) {}

  get isConnected(): boolean {
    return this.connection !== undefined;
  }

  attach(connection: Connection, clientTick: number, fixedDelta: number): void {
    connection.traffic = this;
    this.connection = connection;
    this.input = new InputQueue(clientTick, fixedDelta);
    this.needsWelcome = true;
    this.secondsSinceHello = 0;
  }

  detach(schema: Schema, reason: string): void {
    this.connection = undefined;
    this.idleSeconds = 0;
    this.reason = reason;
    this.rest(schema);
  }

  /** Lets go of whatever the seat holds. */
  rest(schema: Schema): void {
    write(this.seatsIn(schema), []);
  }

  seatsIn({ actions, loop }: Schema): Seat[] {
    return actions.map((list) => loop.seats.of(list, this.seat));
  }

  /** Sends an update, unless there is nothing to tell. */
  update({ publisher, since, changes, characters, whole, maxMessageBytes }: UpdateRound): void {
    const { input, needsWelcome } = this;
    const { predicted, world } = publisher.schema;
    const character = characters.get(this.seat) ?? NO_ENTITY;
    const isAnother = needsWelcome || character !== this.#character;
    if (isAnother) this.#tracker = new Tracker(predicted, false);
    this.#character = character;
    const holders = predicted.map((channel) => channel.isHeldBy(character) ? [character] : []);
    const records = this.#tracker!.changes(holders, publisher);

    // Input that changed nothing must be answered too, since the client may have predicted that it would.
    const hasNews = isAnother || changes !== null || records.length > 0 || input.wasActive;
    if (!hasNews && this.idleSeconds < HEARTBEAT_SECONDS) return;
    this.needsWelcome = input.wasActive = false;
    this.idleSeconds = 0;
    if (needsWelcome) this.connection?.send([WELCOME, this.seat, this.token, maxMessageBytes]);
    const id = publisher.idOf(character);
    const shared = needsWelcome ? whole() : changes;
    this.connection?.send([UPDATE, world.tick, since, input.ack, id, records, shared]);
  }
}
