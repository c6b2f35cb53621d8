import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { HEARTBEAT_SECONDS } from "../protocol/messages.ts";
import type { Schema } from "../protocol/schema.ts";
import { UPDATE } from "../protocol/update.ts";
import { ChannelTracker } from "./channel_tracker.ts";
import { Publisher } from "./publisher.ts";
import type { SeatedClient } from "./seated_client.ts";
import { StreamSenders, type TakeStreamData } from "./stream_senders.ts";

/** What one client has been sent. */
interface Sent {
  readonly character: Entity;
  readonly tracker: ChannelTracker;
  readonly takeStreamData: TakeStreamData;
}

/** Sends each client what has changed in one run of a game. */
export class UpdateSender {
  readonly #publisher: Publisher;
  readonly #streams: StreamSenders;
  readonly #sent = new WeakMap<SeatedClient, Sent>();

  constructor(readonly schema: Schema, readonly maxMessageBytes: number) {
    this.#publisher = new Publisher(schema);
    this.#streams = new StreamSenders(schema);
  }

  /** Ends the senders of the streams. It is safe to call it again. */
  dispose(): void {
    this.#streams.dispose();
  }

  queueEvents(events: readonly object[]): void {
    this.#publisher.queueEvents(events);
  }

  /** `since` is the number of ticks since the last call. */
  send(clients: Iterable<SeatedClient>, since: number): void {
    const publisher = this.#publisher;
    const { predicted, world } = this.schema;
    const changes = publisher.changes();
    const characters = this.schema.characters();
    const players = this.schema.players();
    const { interest } = this.schema.protocol;
    const near = typeof interest === "object" ? interest : undefined;
    this.#streams.beginUpdate();
    let fullState: Uint8Array | undefined;
    for (const client of clients) {
      if (!client.connection) continue;
      const { input, needsWelcome } = client;
      const character = characters.get(client.seat) ?? NO_ENTITY;
      const isNewCharacter = needsWelcome || character !== this.#sent.get(client)!.character;
      if (isNewCharacter) {
        const takeStreamData = needsWelcome
          ? this.#streams.openClient()
          : this.#sent.get(client)!.takeStreamData;
        const tracker = new ChannelTracker(predicted, false);
        this.#sent.set(client, { character, tracker, takeStreamData });
      }
      const holders = predicted.map((channel) => channel.isHeldBy(character) ? [character] : []);
      const records = this.#sent.get(client)!.tracker.changes(holders, publisher);
      const player = players.get(client.seat);
      const at = near && player && world.tryGet(player, near.position as never) as
        | { x: number; y: number; z: number }
        | undefined;
      const streams = this.#sent.get(client)!.takeStreamData({
        guest: client,
        player,
        position: at ? [at.x, at.y, at.z] : undefined,
        radius: near?.radius ?? Infinity,
      });

      // Acknowledge input even if it changed nothing, because the client may have predicted a change.
      const hasChanges = isNewCharacter || changes !== null || records.length > 0 ||
        input.wasActive || streams.length > 0;
      if (!hasChanges && client.idleSeconds < HEARTBEAT_SECONDS) continue;
      input.wasActive = false;
      client.idleSeconds = 0;
      if (needsWelcome) client.welcome(this.maxMessageBytes);
      const id = publisher.idOf(character);
      const shared = needsWelcome ? fullState ??= publisher.fullState() : changes;
      client.connection?.send([UPDATE, world.tick, since, input.ack, id, records, shared, streams]);
    }
  }
}
