import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { HEARTBEAT_SECONDS } from "../protocol/messages.ts";
import type { Schema } from "../protocol/schema.ts";
import type { ClientView } from "../protocol/stream.ts";
import { UPDATE, type Update } from "../protocol/update.ts";
import { ChannelTracker } from "./channel_tracker.ts";
import { type ClientShare, ShareEncoder } from "./interest/share_encoder.ts";
import { Publisher } from "./publisher.ts";
import type { SeatedClient } from "./seated_client.ts";
import { StreamSenders, type TakeStreamData } from "./stream_senders.ts";
import { TeleportTracker } from "./teleport_tracker.ts";

/** What one client has been sent since its last welcome. */
interface Sent {
  character: Entity;
  /** Tracks the character's predicted components. */
  tracker: ChannelTracker;
  /** Absent if all clients get the same entities and components. */
  readonly share: ClientShare | undefined;
  readonly takeStreamData: TakeStreamData;
}

/** Sends each client what has changed in one run of a game. */
export class UpdateSender {
  readonly #publisher: Publisher;
  readonly #shares: ShareEncoder | undefined;
  readonly #streams: StreamSenders;
  readonly #teleports: TeleportTracker;
  readonly #sent = new WeakMap<SeatedClient, Sent>();

  constructor(readonly schema: Schema, readonly maxMessageBytes: number) {
    this.#publisher = new Publisher(schema);
    this.#shares = schema.isPerClient ? new ShareEncoder(this.#publisher) : undefined;
    this.#streams = new StreamSenders(schema);
    this.#teleports = new TeleportTracker(schema.world);
  }

  /** Ends the senders of the streams. It is safe to call it again. */
  dispose(): void {
    this.#teleports.dispose();
    this.#streams.dispose();
  }

  queueEvents(events: readonly object[]): void {
    this.#publisher.queueEvents(events);
  }

  /** `since` is the number of ticks since the last call. */
  send(clients: Iterable<SeatedClient>, since: number): void {
    const publisher = this.#publisher;
    const shares = this.#shares;
    const { predicted, protocol, world } = this.schema;
    const publication = publisher.publish();
    const changesForAll = shares ? null : publisher.encode(publication);
    const characters = this.schema.characters();
    const players = protocol.player && protocol.predict ? this.schema.players() : characters;
    const ids = shares?.ids ?? publisher;
    shares?.beginUpdate(publication);
    this.#streams.beginUpdate();
    const teleported = this.#teleports.take();
    let fullState: Uint8Array | undefined;
    for (const client of clients) {
      if (!client.connection) continue;
      const { input, needsWelcome } = client;
      const character = characters.get(client.seat) ?? NO_ENTITY;
      const sent = needsWelcome ? this.#open(client) : this.#sent.get(client)!;
      const isNewCharacter = character !== sent.character;
      if (isNewCharacter) {
        sent.character = character;
        sent.tracker = new ChannelTracker(predicted);
      }
      const view = this.#viewOf(client, players.get(client.seat));
      const changes = shares
        ? shares.encode(sent.share!, view, character)
        : needsWelcome
        ? fullState ??= publisher.fullState()
        : changesForAll;
      const holders = predicted.map((channel) => channel.isHeldBy(character) ? [character] : []);
      const records = sent.tracker.changes(holders, ids);
      const streams = sent.takeStreamData(view);
      const teleportedIds = needsWelcome
        ? []
        : idsOf(teleported, shares?.keptIdOf ?? publisher.idOf);

      // Acknowledge input even if it changed nothing, because the client may have predicted a change.
      const hasChanges = needsWelcome || isNewCharacter || changes !== null ||
        records.length + streams.length + teleportedIds.length > 0 || input.wasActive;
      if (!hasChanges && client.idleSeconds < HEARTBEAT_SECONDS) continue;
      input.wasActive = false;
      client.idleSeconds = 0;
      if (needsWelcome) client.welcome(this.maxMessageBytes);
      const id = ids.idOf(character);
      const update: Update = [UPDATE, world.tick, since, input.ack, id, records, changes];
      if (teleportedIds.length > 0) update.push(streams, teleportedIds);
      else if (streams.length > 0) update.push(streams);
      client.connection?.send(update);
    }
  }

  #open(client: SeatedClient): Sent {
    const sent = {
      character: NO_ENTITY,
      tracker: new ChannelTracker(this.schema.predicted),
      share: this.#shares?.openClient(),
      takeStreamData: this.#streams.openClient(),
    };
    this.#sent.set(client, sent);
    return sent;
  }

  #viewOf(guest: SeatedClient, player: Entity | undefined): ClientView {
    const nearby = this.#shares?.nearby;
    const position = player === undefined ? undefined : nearby?.positionOf(player);
    const backlogBytes = guest.connection?.backlogBytes ?? 0;
    return { guest, player, position, radius: nearby?.radius ?? Infinity, backlogBytes };
  }
}

function idsOf(entities: readonly Entity[], idOf: (entity: Entity) => number): number[] {
  const ids: number[] = [];
  for (const entity of entities) {
    const id = idOf(entity);
    if (id !== 0) ids.push(id);
  }
  return ids;
}
