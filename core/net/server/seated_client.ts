import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import type { Seat } from "../../loop/input/seat.ts";
import { HEARTBEAT_SECONDS, UPDATE, WELCOME } from "../protocol/messages.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Connection } from "./connection.ts";
import { InputQueue, writeInput } from "./input_queue.ts";
import type { Guest } from "./options.ts";
import type { Publisher } from "./publisher.ts";
import { ChannelTracker } from "./channel_tracker.ts";

/** The data of one update that all clients share. */
export interface UpdateRound {
  readonly publisher: Publisher;
  readonly since: number;
  readonly changes: Uint8Array | null;
  readonly characters: ReadonlyMap<number, Entity>;
  readonly maxMessageBytes: number;
  /** The whole world. It is encoded only if a client is joining. */
  fullState(): Uint8Array;
}

/** A client that occupies a seat. It persists across reconnections. */
export class SeatedClient implements Guest {
  /** The secret that the client presents to reclaim its seat. */
  readonly token: string = Array.from(
    crypto.getRandomValues(new Uint32Array(4)),
    (word) => word.toString(36),
  ).join("-");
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
  #character = NO_ENTITY;
  #tracker: ChannelTracker | undefined;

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
    this.releaseInput(schema);
  }

  /** Releases all of the seat's buttons and axes. */
  releaseInput(schema: Schema): void {
    writeInput(this.seatsIn(schema), []);
  }

  seatsIn({ actions, loop }: Schema): Seat[] {
    return actions.map((list) => loop.seats.of(list, this.seat));
  }

  /** Sends an update, unless nothing has changed and no heartbeat is due. */
  update({ publisher, since, changes, characters, fullState, maxMessageBytes }: UpdateRound): void {
    const { input, needsWelcome } = this;
    const { predicted, world } = publisher.schema;
    const character = characters.get(this.seat) ?? NO_ENTITY;
    const isNewCharacter = needsWelcome || character !== this.#character;
    if (isNewCharacter) this.#tracker = new ChannelTracker(predicted, false);
    this.#character = character;
    const holders = predicted.map((channel) => channel.isHeldBy(character) ? [character] : []);
    const records = this.#tracker!.changes(holders, publisher);

    // Acknowledge input even if it changed nothing, because the client may have predicted a change.
    const hasChanges = isNewCharacter || changes !== null || records.length > 0 || input.wasActive;
    if (!hasChanges && this.idleSeconds < HEARTBEAT_SECONDS) return;
    this.needsWelcome = input.wasActive = false;
    this.idleSeconds = 0;
    if (needsWelcome) this.connection?.send([WELCOME, this.seat, this.token, maxMessageBytes]);
    const id = publisher.idOf(character);
    const shared = needsWelcome ? fullState() : changes;
    this.connection?.send([UPDATE, world.tick, since, input.ack, id, records, shared]);
  }
}
