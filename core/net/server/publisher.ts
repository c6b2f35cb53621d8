import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { fullMask } from "../protocol/channel.ts";
import { pack } from "../protocol/messages.ts";
import type { EventChannel, Schema } from "../protocol/schema.ts";
import type { Ids, Wire } from "../protocol/wire.ts";
import { ParentTracker } from "./parent_tracker.ts";
import { ChannelTracker } from "./channel_tracker.ts";

/** An event, and the form in which it is sent. */
export interface PublishedEvent {
  readonly event: object;
  readonly channel: EventChannel;
  readonly wire: Wire;
}

/** What has changed in the whole world since the last update, except in private components. */
export interface Publication {
  /** The holders of each live channel, including the private ones. */
  readonly holders: readonly (readonly Entity[])[];
  readonly addedIds: readonly number[];
  readonly removedIds: number[];
  readonly parentRecords: readonly Wire[];
  readonly records: readonly Wire[];
  readonly events: readonly PublishedEvent[];
}

/** Gives ids to the replicated entities, and finds each update's changes once for all clients. */
export class Publisher implements Ids {
  readonly tracker: ChannelTracker;
  readonly parents: ParentTracker;
  /** Each replicated entity's id, and the last round in which it was seen. */
  readonly #known = new Map<number, { readonly id: number; round: number }>();
  readonly #entities = new Map<number, number>();
  readonly #events: object[] = [];
  #lastId = 0;
  #round = 0;

  constructor(readonly schema: Schema) {
    const { channels, publicIndexes, precisions } = schema;
    this.tracker = new ChannelTracker(channels, { indexes: publicIndexes, precisions });
    this.parents = new ParentTracker(schema, this);
  }

  readonly idOf = (entity: number): number => this.#known.get(entity)?.id ?? 0;
  readonly entityOf = (id: number): number => this.#entities.get(id) ?? NO_ENTITY;

  queueEvents(events: readonly object[]): void {
    for (const event of events) if (this.#indexOf(event) >= 0) this.#events.push(event);
  }

  /** Finds the changes since the last call. */
  publish(): Publication {
    const { channels, liveCount } = this.schema;
    const holders = channels.slice(0, liveCount).map((channel) => channel.holders());
    const round = ++this.#round;
    const addedIds: number[] = [];
    for (const entities of holders) for (const entity of entities) this.#markSeen(entity, addedIds);
    // Encode events first, while the entities that were just despawned still have ids.
    const events = this.#takeEvents();
    const removedIds: number[] = [];
    for (const [entity, known] of this.#known) {
      if (known.round === round) continue;
      removedIds.push(known.id);
      this.#known.delete(entity);
      this.#entities.delete(known.id);
    }
    const hasEntitySetChanged = addedIds.length + removedIds.length > 0;
    const parentRecords = this.parents.changes(this.#known.keys(), hasEntitySetChanged);
    const records = this.tracker.changes(holders, this);
    return { holders, addedIds, removedIds, parentRecords, records, events };
  }

  /** Encodes the latest publication for clients that get everything. `null` means no changes. */
  encode({ removedIds, parentRecords, records, events }: Publication): Uint8Array | null {
    const all = parentRecords.concat(records);
    const sections = this.tracker.sections();
    const wires = events.map(({ wire }) => wire);
    if (sections.length > 0) return pack([removedIds, all, wires, sections]);
    return removedIds.length + all.length + wires.length > 0
      ? pack([removedIds, all, wires])
      : null;
  }

  /** Encodes the whole world for a joining client. Call it immediately after `publish`. */
  fullState(): Uint8Array {
    const records = this.parents.fullState().concat(this.tracker.fullState(), this.joinRecords());
    return pack([[], records, []]);
  }

  /** Returns records for the resources that are sent only on joining. */
  joinRecords(): Wire[] {
    const { channels, liveCount } = this.schema;
    const records: Wire[] = [];
    for (let index = liveCount; index < channels.length; index++) {
      const channel = channels[index];
      const values: Wire[] = [];
      if (!channel.isHeldBy(NO_ENTITY)) continue;
      channel.read(NO_ENTITY, values, this);
      records.push(0, index, fullMask(channel), ...values);
    }
    return records;
  }

  #markSeen(entity: Entity, addedIds: number[]): void {
    const known = this.#known.get(entity);
    if (known) known.round = this.#round;
    else if (entity !== NO_ENTITY) {
      this.#known.set(entity, { id: ++this.#lastId, round: this.#round });
      this.#entities.set(this.#lastId, entity);
      addedIds.push(this.#lastId);
    }
  }

  #indexOf(event: object): number {
    return this.schema.events.findIndex(({ type }) => type === event.constructor);
  }

  #takeEvents(): PublishedEvent[] {
    return this.#events.splice(0).map((event) => {
      const index = this.#indexOf(event);
      const channel = this.schema.events[index];
      const values: Wire[] = [];
      channel.serializer.read(event, values, this);
      return { event, channel, wire: [index, ...values] };
    });
  }
}
