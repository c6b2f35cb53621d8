import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { fullMask } from "../protocol/channel.ts";
import { pack } from "../protocol/messages.ts";
import type { Schema } from "../protocol/schema.ts";
import type { Ids, Wire } from "../protocol/wire.ts";
import { ParentTracker } from "./parent_tracker.ts";
import { ChannelTracker } from "./channel_tracker.ts";

/** Builds the part of each update that all clients share. */
export class Publisher implements Ids {
  readonly #tracker: ChannelTracker;
  readonly #parents: ParentTracker;
  /** Each replicated entity's id, and the last round in which it was seen. */
  readonly #known = new Map<number, { readonly id: number; round: number }>();
  readonly #entities = new Map<number, number>();
  readonly #events: object[] = [];
  #lastId = 0;
  #round = 0;

  constructor(readonly schema: Schema) {
    this.#tracker = new ChannelTracker(schema.channels.slice(0, schema.liveCount), true);
    this.#parents = new ParentTracker(schema, this);
  }

  readonly idOf = (entity: number): number => this.#known.get(entity)?.id ?? 0;
  readonly entityOf = (id: number): number => this.#entities.get(id) ?? NO_ENTITY;

  queueEvents(events: readonly object[]): void {
    for (const event of events) if (this.#indexOf(event) >= 0) this.#events.push(event);
  }

  /** Encodes the changes since the last call. Returns `null` if there are none. */
  changes(): Uint8Array | null {
    const holders = this.#tracker.channels.map((channel) => channel.holders());
    const round = ++this.#round;
    const previousLastId = this.#lastId;
    for (const entities of holders) for (const entity of entities) this.#markSeen(entity);
    // Encode events first, while the entities that were just despawned still have ids.
    const events = this.#takeEvents();
    const removedIds: number[] = [];
    for (const [entity, known] of this.#known) {
      if (known.round === round) continue;
      removedIds.push(known.id);
      this.#known.delete(entity);
      this.#entities.delete(known.id);
    }
    const hasEntitySetChanged = this.#lastId > previousLastId || removedIds.length > 0;
    const records = this.#parents.changes(this.#known.keys(), hasEntitySetChanged)
      .concat(this.#tracker.changes(holders, this));
    return removedIds.length + records.length + events.length > 0
      ? pack([removedIds, records, events])
      : null;
  }

  /** Encodes the whole world for a joining client. Call it immediately after `changes`. */
  fullState(): Uint8Array {
    const { channels, liveCount } = this.schema;
    const records = this.#parents.fullState().concat(this.#tracker.fullState());
    for (let index = liveCount; index < channels.length; index++) {
      const channel = channels[index];
      const values: Wire[] = [];
      if (!channel.isHeldBy(NO_ENTITY)) continue;
      channel.read(NO_ENTITY, values, this);
      records.push(0, index, fullMask(channel), ...values);
    }
    return pack([[], records, []]);
  }

  #markSeen(entity: Entity): void {
    const known = this.#known.get(entity);
    if (known) known.round = this.#round;
    else if (entity !== NO_ENTITY) {
      this.#known.set(entity, { id: ++this.#lastId, round: this.#round });
      this.#entities.set(this.#lastId, entity);
    }
  }

  #indexOf(event: object): number {
    return this.schema.events.findIndex(({ type }) => type === event.constructor);
  }

  #takeEvents(): Wire[] {
    return this.#events.splice(0).map((event) => {
      const index = this.#indexOf(event);
      const values: Wire[] = [];
      this.schema.events[index].serializer.read(event, values, this);
      return [index, ...values];
    });
  }
}
