import { type Entity, NO_ENTITY } from "../../ecs/entity/entity.ts";
import { RelationChannel } from "../protocol/relation_channel.ts";
import type { TrackTable } from "./pose_tracks.ts";
import type { Track } from "./track.ts";

/**
 * Keeps a client's pairs right as their targets come and go. A pair exists on a client while the
 * source's track lists the target's id and the client has that target, whichever arrives first.
 */
export class PairTracks {
  readonly #table: TrackTable;
  readonly #channels: readonly RelationChannel[];
  /** The tracks that list a target which the client does not have. */
  readonly #waiting = new Set<Track>();
  #hasArrivals = false;

  constructor(table: TrackTable) {
    this.#table = table;
    this.#channels = table.schema.channels.filter((channel) => channel instanceof RelationChannel);
  }

  /** Call it when a track of any channel gets new values. */
  noteChanged(track: Track): void {
    if (!(track.channel instanceof RelationChannel)) return;
    const isComplete = (track.values[0] as number[])
      .every((id) => this.#table.entityOf(id) !== NO_ENTITY);
    if (isComplete) this.#waiting.delete(track);
    else this.#waiting.add(track);
  }

  noteArrival(): void {
    this.#hasArrivals = true;
  }

  /** Adds the pairs that were waiting for an entity which has now arrived. */
  linkArrivals(): void {
    if (!this.#hasArrivals) return;
    this.#hasArrivals = false;
    const table = this.#table;
    for (const track of this.#waiting) {
      const source = table.entityOf(track.id) as Entity;
      if (table.predictedMask(track) === 0) track.channel.add(source, track.values, table);
      this.noteChanged(track);
    }
  }

  /**
   * Call it before despawning an entity that the server has stopped sending. That entity may live on
   * in the server's world, so only the server can say which replicated sources go with it.
   */
  unlinkDeparting(target: Entity): void {
    const table = this.#table;
    const { world } = table.schema;
    for (const channel of this.#channels) {
      const { relation } = channel;
      for (const source of world.sourcesOf(target, relation)) {
        if (table.idOf(source) === 0) continue;
        const track = table.trackOf(source, channel);
        if (track) this.#waiting.add(track);
        if (relation.onTargetDespawn === "despawn") world.remove(source, relation(target));
      }
    }
  }

  forget(track: Track): void {
    this.#waiting.delete(track);
  }

  clear(): void {
    this.#waiting.clear();
  }
}
