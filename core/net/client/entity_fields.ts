import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import type { Channel } from "../protocol/channel.ts";
import type { Ids, Wire } from "../protocol/wire.ts";
import type { TrackTable } from "./pose_tracks.ts";
import type { Track } from "./track.ts";

/**
 * Keeps the fields that hold entities right as their targets enter and leave a client's interest.
 * The server sends nothing for such a field then, because its value there has not changed.
 */
export class EntityFields {
  readonly #replica: TrackTable;
  /** The tracks of each live channel that has such fields. */
  readonly #tables: readonly ReadonlyMap<number, Track>[];
  readonly #predicted: readonly Channel[];
  readonly #arrivals = new Set<number>();

  constructor(replica: TrackTable, tracks: readonly ReadonlyMap<number, Track>[]) {
    const { channels, liveCount, predicted, isPerClient } = replica.schema;
    const isAffected = ({ entityFields }: Channel): boolean => isPerClient && !!entityFields;
    this.#replica = replica;
    this.#tables = tracks.filter((_, index) => index < liveCount && isAffected(channels[index]));
    this.#predicted = predicted.filter(isAffected);
  }

  noteArrival(id: number): void {
    if (this.#tables.length > 0) this.#arrivals.add(id);
  }

  /** Fills in the fields that refer to the entities which have just arrived. */
  linkArrivals(): void {
    if (this.#arrivals.size > 0) this.#rewrite(this.#arrivals, this.#replica);
    this.#arrivals.clear();
  }

  /** Clears the fields that refer to entities which are about to be despawned. */
  unlinkDeparting(removedIds: readonly number[], character: Entity): void {
    if (removedIds.length === 0 || this.#tables.length + this.#predicted.length === 0) return;
    const replica = this.#replica;
    const departing = new Set(removedIds);
    const remaining: Ids = {
      idOf: replica.idOf,
      entityOf: (id) => departing.has(id) ? NO_ENTITY : replica.entityOf(id),
    };
    this.#rewrite(departing, remaining, departing);
    for (const channel of this.#predicted) {
      if (!channel.isHeldBy(character)) continue;
      const values: Wire[] = [];
      channel.read(character, values, replica);
      if (refersTo(channel, values, departing)) {
        channel.writeEntities!(character, values, remaining);
      }
    }
  }

  #rewrite(targets: ReadonlySet<number>, ids: Ids, skipped?: ReadonlySet<number>): void {
    const replica = this.#replica;
    for (const table of this.#tables) {
      for (const track of table.values()) {
        const { id, channel, values } = track;
        if (skipped?.has(id) || !refersTo(channel, values, targets)) continue;
        const entity = replica.entityOf(id) as Entity;
        const mask = channel.entityFields! & ~replica.predictedMask(track);
        if (mask !== 0 && channel.isHeldBy(entity)) {
          channel.writeEntities!(entity, values, ids, mask);
        }
      }
    }
  }
}

/** It may mistake another number for an id, which only causes a needless write. */
function refersTo(channel: Channel, values: readonly Wire[], ids: ReadonlySet<number>): boolean {
  for (let field = 0; field < values.length; field++) {
    if (channel.entityFields! & 1 << field && contains(values[field], ids)) return true;
  }
  return false;
}

function contains(wire: Wire, ids: ReadonlySet<number>): boolean {
  return Array.isArray(wire) ? wire.some((item) => contains(item, ids)) : ids.has(wire as number);
}
